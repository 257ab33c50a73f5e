// A student's paper. It shows no answer, and no id that would rebuild a question.
#import "style.typ": *
#show: sheet.with("Variant", size: 10pt)
#set page(margin: (x: 16mm, top: 13mm, bottom: 19mm))

#let count = asked
#let in-points(n) = str(calc.round(n, digits: 2)) + if n == 1 { " point" } else { " points" }
#let weighted = data.skills.any(skill => skill.points != 1)
#let total = calc.round(data.skills.map(skill => skill.points).sum(), digits: 2)
#let wanted(item) = item.options.values().filter(option => option.correct).len()
#let asks(item) = ("a number", "one letter", "two letters").at(wanted(item), default: "letters")

#masthead[#count question#if count > 1 [s], #if weighted [#in-points(total) in all] else [one point each]]

#let field(value) = grid.cell(stroke: (bottom: rule), inset: (y: 4pt), text(12pt, breakable(value)))
#grid(
  columns: (auto, 3fr, auto, 2fr),
  column-gutter: 0.8em,
  align: bottom,
  inset: (top: 10pt, bottom: 4pt),
  strong[Name], field(data.name), strong[ID], field(data.id),
)

== Instructions
- Write each answer in its box below. Only the boxes are marked. A wrong answer costs no more than a blank.
#if data.items.any(item => wanted(item) > 1) [
  - Where a question asks for two letters, both must be right.
]
#if data.items.any(item => wanted(item) == 0) [
  - A number may be a decimal or a fraction. Round only at the end.
]
#if data.items.any(item => item.part > 0) [
  - The parts of a question share its points. A later part that is right on your own earlier answers gets its mark.
]
#for instruction in data.instructions [
  - #breakable(instruction)
]

== Answers
#answer-grid(
  data.items.map(item => h(1fr) + text(8pt, fill: grey, asks(item))),
  height: 9mm,
)

// A part is a short step, and all of a question's parts must fit one page.
#let room-for(item, room) = if item.key == none { 0mm } else if item.part > 0 { 0.6 * room } else { room }

#let posed(number, room) = {
  let (item, skill) = (data.items.at(number - 1), data.skills.at(number - 1))
  let aside = [#if weighted [*#in-points(skill.points).*] Write #asks(item) in box #label(number)]
  question(number, text(9pt, fill: grey, aside), {
    stem(item)
    options(item)
    if item.key != none { block(height: room-for(item, room), text(9pt, fill: grey)[_Working_]) }
  })
}

// Calculations get the most room to work that keeps the paper to a sheet for every six questions.
#block()
#context {
  let (top, bottom) = (13mm, page.height - 19mm)
  let numbers = range(1, data.items.len() + 1)
  let bare = numbers.map(n => measure(posed(n, 0mm), width: page.width - 32mm).height + 15.5pt)
  let pages(room) = {
    let (count, y) = (here().page(), here().position().y)
    let height = 0pt
    for (number, item, own) in numbers.zip(data.items, bare) {
      height = own + room-for(item, room) + if item.part > 1 { height } else { 0pt }
      if continued(number) { continue }
      if y + height > bottom { (count, y) = (count + 1, top - 15pt) }
      y += height
    }
    count
  }
  let rooms = range(48, 14, step: -3).map(n => n * 1mm)
  let allowed = calc.max(count / 3, pages(rooms.last()))
  let room = rooms.find(room => pages(room) <= 2 * calc.ceil(allowed / 2))
  for number in numbers { posed(number, room) }
}

// In the margin, where it cannot start a page of its own.
#place(bottom + center, dy: 4.5mm, text(9pt)[
  _End of paper. Check that your answers are in the boxes at the front._
])
