// A student's paper. It shows no answer, and no id that would rebuild a question.
#import "style.typ": *
#show: sheet.with("Variant")

#let count = asked
#let wanted(item) = item.options.values().filter(option => option.correct).len()
#let asks(item) = ("a number", "one letter", "two letters").at(wanted(item), default: "letters")

#masthead[#count question#if count > 1 [s], one mark each]

#let field(value) = grid.cell(stroke: (bottom: rule), inset: (y: 4pt), text(12pt, breakable(value)))
#grid(
  columns: (auto, 3fr, auto, 2fr),
  column-gutter: 0.8em,
  align: bottom,
  inset: (top: 10pt, bottom: 4pt),
  strong[Name], field(data.name), strong[ID], field(data.id),
)

== Instructions
- Write each answer in its box below. Only the boxes are marked.
- A wrong answer costs nothing more than a blank.
#if data.items.any(item => wanted(item) > 1) [
  - Where a question asks for two letters, both must be right.
]
#if data.items.any(item => wanted(item) == 0) [
  - A number may be a decimal or a fraction. Round only at the end.
]
#if data.items.any(item => item.part > 0) [
  - The parts of a question share its marks. A later part that is right on your own earlier answers gets its mark.
]
#for instruction in data.instructions [
  - #breakable(instruction)
]

== Answers
#answer-grid(
  data.items.map(item => h(1fr) + text(8pt, fill: grey, asks(item))),
  height: 11mm,
)

#for (number, item) in data.items.enumerate(start: 1) {
  question(number, text(9pt, fill: grey)[Write #asks(item) in box #label(number)], {
    stem(item)
    options(item)
    if item.key != none {
      // Longer working gets more room.
      let room = calc.clamp(height(item.working) * 3, 30, 55) * 1mm
      block(height: room, text(9pt, fill: grey)[_Working_])
    }
  })
}

// In the margin, where it cannot start a page of its own.
#place(bottom + center, dy: 4.5mm, text(9pt)[
  _End of paper. Check that your answers are in the boxes at the front._
])
