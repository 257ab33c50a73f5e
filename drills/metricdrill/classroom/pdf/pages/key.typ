// One paper's answers, then each question with its working.
#import "style.typ": *
#show: sheet.with("KEY, variant", size: 10pt)

#masthead[*Key: not for students* \ #owner]
#answer-grid(data.keys.map(key => h(0.5em) + key.answer))

#for (index, (asked, key)) in data.questions.zip(data.keys).enumerate() {
  // The options come last, each as an outcome and any reason.
  let is-outcome(part) = type(part) != str and part.type == "outcome"
  let starts = range(key.said.len()).filter(n => is-outcome(key.said.at(n)))
  let end = if asked.options.len() == 0 { key.said.len() } else { starts.at(-asked.options.len()) }
  let (solution, reasons) = (key.said.slice(0, end), key.said.slice(end))
  let lines = height(asked.stem + solution)
  question(index, text(9pt, fill: grey, key.id), show-blocks(asked.stem), lines: lines, after: {
    panel(grey, show-blocks(solution))
    set text(9pt)
    let columns = if asked.numeric { (auto, 1fr) } else { (1fr, 1fr) }
    let cells = for (n, part) in reasons.enumerate() {
      let alone = is-outcome(part) and is-outcome(reasons.at(n + 1, default: part))
      (show-block(part),) + if alone { ([],) }
    }
    grid(columns: columns, gutter: 0.8em, ..(() + cells))
  })
}
