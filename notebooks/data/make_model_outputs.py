"""Write model_outputs.json: what three small public models make of the texts in shop.toml.

It needs torch and transformers, which metricbook does not install, and downloads the models.
Nothing is sampled, so every run writes the same file.
"""

import json
import tomllib
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

HERE = Path(__file__).parent
WRITER = "google/flan-t5-base"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PREDICTOR = "distilbert/distilgpt2"

torch.set_num_threads(1)
torch.set_grad_enabled(False)
tokenisers = {name: AutoTokenizer.from_pretrained(name) for name in (WRITER, ENCODER, PREDICTOR)}
writer = AutoModelForSeq2SeqLM.from_pretrained(WRITER)
encoder = AutoModel.from_pretrained(ENCODER)
predictor = AutoModelForCausalLM.from_pretrained(PREDICTOR)
shop = tomllib.loads((HERE / "shop.toml").read_text(encoding="utf-8"))


def write(prompt: str) -> str:
    """The writer's reply, taking the most likely token at each step."""
    tokens = tokenisers[WRITER](prompt, return_tensors="pt")
    reply = writer.generate(**tokens, do_sample=False, max_new_tokens=80)
    return str(tokenisers[WRITER].decode(reply[0], skip_special_tokens=True))


def vectors(text: str) -> Any:
    """The encoder's last layer: a vector for each token, without the start and the end token."""
    return encoder(**tokenisers[ENCODER](text, return_tensors="pt")).last_hidden_state[0, 1:-1]


def answer(question: str, page: str) -> str:
    return write(f"{shop['pages'][page]}\n\nAnswer from the text above. {question}")


def judge(question: str, page: str, first: str, second: str) -> str:
    return write(
        f"{shop['pages'][page]}\n\nQuestion: {question}\nAnswer A: {first}\nAnswer B: {second}\n\n"
        "Which answer is better, A or B?"
    )


def both_orders(question: str, page: str, one: str, other: str) -> list[str]:
    """The judge's letter when `one` is answer A, and then when it is answer B."""
    return [judge(question, page, one, other), judge(question, page, other, one)]


def similarities(reference: str, candidate: str) -> list[list[float]]:
    """Cosines: a row for each token of the candidate, and a column for each of the reference."""
    rows, columns = vectors(candidate), vectors(reference)
    cosines = torch.cosine_similarity(rows[:, None], columns[None], dim=2)
    return [[round(cosine, 2) for cosine in row] for row in cosines.tolist()]


def probabilities(text: str) -> list[float]:
    """The probability that the predictor gives to each token, after the tokens before it."""
    tokeniser = tokenisers[PREDICTOR]
    ids = [tokeniser.bos_token_id, *tokeniser.encode(text)]
    predicted = predictor(torch.tensor([ids])).logits[0].softmax(-1)
    return [float(f"{predicted[place, token]:.3g}") for place, token in enumerate(ids[1:])]


outputs = {
    "pages": shop["pages"],
    "answers": [
        {
            "question": question,
            "reference": right,
            "page": page,
            "answer": answer(question, page),
            "wrong_answer": wrong,
            "other_right_answer": other,
            "judged_against_wrong": both_orders(question, page, right, wrong),
            "judged_against_right": both_orders(question, page, right, other),
        }
        for question, (page, right, wrong, other) in shop["questions"].items()
    ],
    "refund_answers": {
        page: answer("How long does a refund take?", page)
        for page in ("refunds", "old-refunds", "delivery")
    },
    "summaries": [
        {
            "message": message["text"],
            "reference": message["summary"],
            "summary": write(f"Summarize this customer's message: {message['text']}"),
        }
        for message in shop["messages"]
    ],
    "sentences": {
        text: {
            "tokens": tokenisers[ENCODER].tokenize(text),
            "similarities": similarities(shop["sentences"][0], text),
            "probabilities": probabilities(text),
        }
        for text in shop["sentences"]
    },
}
(HERE / "model_outputs.json").write_text(json.dumps(outputs, indent=1) + "\n", encoding="utf-8")
