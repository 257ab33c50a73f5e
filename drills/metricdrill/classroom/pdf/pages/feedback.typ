// One student's marks, with what the terminal says about each answer.
#import "style.typ": *
#show: sheet.with("Feedback, variant", size: 10pt)

#masthead[Feedback #if owner != none [for #owner]]

#text(14pt)[*#data.score of #data.out_of* #if data.unread > 0 [(provisional)]]
#if data.unread > 0 [
  #h(0.5em) #data.unread #if data.unread > 1 [answers are] else [answer is] not yet marked, so this mark may rise.
]

// What is said about an answer starts with its outcome.
#let outcomes = data.answers.map(answer => answer.said.first())
#answer-grid(outcomes.map(outcome => {
  h(0.5em) + text(weight: "bold", fill: colours.at(outcome.tone), outcome.words.trim("."))
}))

#if data.changes.len() > 0 [
  == What was changed after the exam
  #list(..data.changes.map(breakable))
]

== Your points by chapter
#grid(columns: 2, column-gutter: 2em, row-gutter: 0.7em, ..data
  .chapters
  .map(((chapter, earned, possible)) => (chapter, if possible > 0 [#earned of #possible] else [Not yet marked]))
  .flatten())

#if data.reread.len() > 0 [
  == What to reread, and how to practise
  #grid(columns: (1fr, auto), column-gutter: 1em, row-gutter: 0.7em, ..data
    .reread
    .map(((section, command)) => (section, raw(command)))
    .flatten())
]

// A question is printed again only if some part of it was not right.
#let number(asked) = asked.label.trim(regex("[a-z]"))
#let missed = data.questions.zip(data.answers).filter(pair => not pair.last().right).map(pair => number(pair.first()))

#for (index, (asked, answer)) in data.questions.zip(data.answers).enumerate() {
  if number(asked) not in missed {
    let said = answer.said.filter(part => type(part) != str and part.type == "outcome")
    let said = said.map(outcome => [#outcome.words #breakable(outcome.sentence)])
    block(above: 1.2em, breakable: false, {
      line(length: 100%, stroke: rule)
      v(-0.6em)
      [*Question #asked.label* #h(0.5em) #text(fill: colours.right, said.join(" ")) #h(1fr) #answer.points]
    })
    continue
  }
  let aside = [
    #if answer.text != "" [You answered *#breakable(answer.text)*]
    #if answer.points != "" [(#answer.points)]
  ]
  let body = show-blocks(asked.stem) + options(asked)
  question(index, aside, body, lines: height(asked.stem + answer.said), after: {
    panel(colours.at(outcomes.at(index).tone), show-blocks(answer.said))
  })
}
