// A student's paper. It shows no answer, and no id that would rebuild a question.
#import "style.typ": *
#show: sheet.with("Variant", size: 10pt)
#set page(margin: (x: 16mm, top: 13mm, bottom: 19mm))

#let count = data.questions.filter(asked => not is-later-part(asked)).len()
#let in-points(n) = str(calc.round(n, digits: 2)) + if n == 1 { " point" } else { " points" }
#let weighted = data.questions.any(asked => asked.points != 1)
#let total = calc.round(data.questions.map(asked => asked.points).sum(), digits: 2)
#let asks(asked) = if asked.lines > 0 { "for the marker" } else { ("a number", "one letter", "two letters").at(asked.letters, default: "letters") }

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
#if data.questions.any(asked => asked.letters > 1) [
  - Where a question asks for two letters, both must be right.
]
#if data.questions.any(asked => asked.numeric and asked.letters == 0) [
  - A number may be a decimal or a fraction. Round only at the end.
]
#if data.questions.any(asked => asked.lines > 0) [
  - A written answer goes in the large box under its question.
]
#if data.questions.any(is-part) [
  - The parts of a question share its points. A later part that is right on your own earlier answers gets its mark.
]
#for instruction in data.instructions [
  - #breakable(instruction)
]

== Answers
#answer-grid(
  data.questions.map(asked => h(1fr) + text(8pt, fill: grey, asks(asked))),
  height: 9mm,
)

// A part is a short step, and all of a question's parts must fit one page.
#let room-for(asked, room) = if not asked.numeric { 0mm } else if is-part(asked) { 0.6 * room } else { room }

#let with-room(index, room) = {
  let asked = data.questions.at(index)
  let aside = [#if weighted [*#in-points(asked.points).*] #if asked.lines > 0 [Write in the box below] else [Write #asks(asked) in box #asked.label]]
  question(index, text(9pt, fill: grey, aside), {
    show-blocks(asked.stem)
    options(asked)
    if asked.lines > 0 {
      let ruled = grid(columns: 1fr, rows: (8mm,) * asked.lines, stroke: (_, y) => if y > 0 { (top: 0.3pt + luma(190)) }, ..([],) * asked.lines)
      block(stroke: 0.6pt, ruled)
    }
    if asked.numeric { block(height: room-for(asked, room), text(9pt, fill: grey)[_Working_]) }
  })
}

// Calculations get the most room to work that keeps the paper to a sheet for every six questions.
#block()
#context {
  let (top, bottom) = (13mm, page.height - 19mm)
  let indices = range(data.questions.len())
  let bare = indices.map(n => measure(with-room(n, 0mm), width: page.width - 32mm).height + 15.5pt)
  let pages(room) = {
    let (count, y) = (here().page(), here().position().y)
    let height = 0pt
    for (index, asked, own) in indices.zip(data.questions, bare) {
      height = own + room-for(asked, room) + if is-later-part(asked) { height } else { 0pt }
      if continued(index) { continue }
      if y + height > bottom { (count, y) = (count + 1, top - 15pt) }
      y += height
    }
    count
  }
  let rooms = range(48, 14, step: -3).map(n => n * 1mm)
  let allowed = calc.max(count / 3, pages(rooms.last()))
  let room = rooms.find(room => pages(room) <= 2 * calc.ceil(allowed / 2))
  for index in indices { with-room(index, room) }
}

// In the margin, where it cannot start a page of its own.
#place(bottom + center, dy: 4.5mm, text(9pt)[
  _End of paper. Check that your answers are in the boxes at the front._
])
