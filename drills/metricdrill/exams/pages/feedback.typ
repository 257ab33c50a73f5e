// One student's marks, with each wrong step beside the right one.
#import "style.typ": *
#show: sheet.with("Feedback, variant", size: 10pt)

#let (blue, orange) = (rgb("#0072B2"), rgb("#B34D00"))
#let words = (right: "Right", wrong: "Wrong", blank: "Blank", unread: "Not yet marked")
#let outcome(answer) = text(
  weight: "bold",
  fill: (right: blue, wrong: orange).at(answer.outcome, default: grey),
  words.at(answer.outcome),
)

#masthead[Feedback #if owner != none [for #owner]]

#text(14pt)[*#data.score of #data.answers.len()* #if data.unread > 0 [(provisional)]]
#if data.unread > 0 [
  #h(0.5em) #data.unread answer#if data.unread > 1 [s] could not be read, so this mark may rise.
]

#answer-grid(data.answers.map(answer => h(0.5em) + outcome(answer)), most: 6)

#if data.reread.len() > 0 [
  == What to reread, and how to practise
  #grid(columns: 2, column-gutter: 2em, row-gutter: 0.7em, ..data
    .reread
    .map(((chapter, command)) => (chapter, raw(command)))
    .flatten())
]

#for (number, (item, answer)) in data.items.zip(data.answers).enumerate(start: 1) {
  question(number, outcome(answer), {
    stem(item)
    options(item)
    par[
      #if answer.text != "" [You answered *#breakable(answer.text)*.]
      The answer is *#item.answer*.
    ]
    if answer.outcome == "wrong" and answer.feedback != "" {
      panel(orange, {
        par[#if answer.convention [*Another convention.*] #answer.feedback]
        if answer.slip != none {
          grid(
            columns: (1fr, 1fr),
            column-gutter: 1.5em,
            row-gutter: 0.8em,
            text(fill: orange)[*This gives your answer*], text(fill: blue)[*The right step*],
            equations(answer.slip.wrong), equations(answer.slip.right),
          )
        }
      })
    }
    panel(blue, {
      if item.key != none { text(fill: blue)[*Working*] }
      working(item)
    })
  })
}
