// One student's marks, with each wrong step beside the right one.
#import "style.typ": *
#show: sheet.with("Feedback, variant", size: 10pt)

#let (blue, orange) = (rgb("#0072B2"), rgb("#B34D00"))
#let words = (right: "Right", wrong: "Wrong", blank: "Blank", unread: "Not yet marked")
#let changes = (voided: "Voided", "full credit": "Full credit", changed: "Changed")
#let outcome(answer) = if answer.changed != "" { strong(changes.at(answer.changed)) } else {
  let colour = (right: blue, wrong: orange).at(answer.outcome, default: grey)
  text(weight: "bold", fill: colour, words.at(answer.outcome))
}

// Side by side, unless a formula that cannot break is too wide for half the page.
#let contrast(slip) = {
  let forms = (slip.wrong + slip.right).map(line => line.forms.map(array.last)).join()
  let wide = forms.any(tree => type(tree) == array and "sqrt" in tree.flatten() and tree.flatten().len() > 24)
  grid(
    columns: if wide { 1fr } else { (1fr, 1fr) },
    gutter: 1.2em,
    text(fill: orange)[*This gives your answer*] + equations(slip.wrong),
    text(fill: blue)[*The right step*] + equations(slip.right),
  )
}

#masthead[Feedback #if owner != none [for #owner]]

#text(14pt)[*#data.score of #data.out_of* #if data.unread > 0 [(provisional)]]
#if data.unread > 0 [
  #h(0.5em) #data.unread answer#if data.unread > 1 [s] could not be read, so this mark may rise.
]

#answer-grid(data.answers.map(answer => h(0.5em) + outcome(answer)))

#let changed = data.answers.filter(answer => answer.change != "")
#if changed.len() > 0 [
  == What was changed after the exam
  #list(..changed.map(answer => breakable(answer.change)))
]

== Your points by chapter
#grid(columns: 2, column-gutter: 2em, row-gutter: 0.7em, ..data
  .chapters
  .map(((chapter, earned, possible)) => (chapter, if possible > 0 [#earned of #possible] else { words.unread }))
  .flatten())

#if data.reread.len() > 0 [
  == What to reread, and how to practise
  #grid(columns: 2, column-gutter: 2em, row-gutter: 0.7em, ..data
    .reread
    .map(((chapter, command)) => (chapter, raw(command)))
    .flatten())
]

#for (number, (item, answer)) in data.items.zip(data.answers).enumerate(start: 1) {
  let steps = if answer.slip == none { 0 } else { 2 * height(answer.slip.wrong) }
  let lines = height(item.stem + item.working + answer.followed) + steps
  let aside = outcome(answer) + if answer.points != "" [ (#answer.points)]
  question(number, aside, stem(item) + options(item), lines: lines, after: {
    par[
      #if answer.text != "" [
        #if answer.outcome == "unread" [Your answer was recorded as] else [You answered]
        *#breakable(answer.text)*.
      ]
      The answer is *#item.answer*.
    ]
    if answer.change != "" { panel(grey, breakable(answer.change)) }
    if answer.followed.len() > 0 { panel(blue, par(answer.feedback) + equations(answer.followed)) }
    if answer.outcome == "wrong" and answer.feedback != "" {
      panel(orange, {
        par[#if answer.convention [*Another convention.*] #answer.feedback]
        if answer.slip != none { contrast(answer.slip) }
      })
    }
    panel(blue, {
      if item.key != none { text(fill: blue)[*Working*] }
      working(item)
    })
  })
}
