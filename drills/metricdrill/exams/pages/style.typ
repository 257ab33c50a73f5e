// What papers, keys and feedback share. Strings from `data` are only ever shown, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let grey = luma(90)
#let rule = 0.5pt + luma(110)

// A word too long for its box may break anywhere.
#let breakable(string) = string.replace(
  regex("\S{25,}"),
  found => found.text.clusters().join(sym.zws),
)

#let shortened(string, most) = {
  let letters = string.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join() + "…" } else { string }
}

// The answers of the same student are labelled alike on every page, in case sheets come apart.
#let sheet(kind, size: 11pt, body) = {
  set document(title: data.title + " (" + data.variant + ")", date: none)
  set text(font: "Libertinus Serif", size: size, lang: "en")
  set page(
    paper: if data.page == "letter" { "us-letter" } else { "a4" },
    margin: (x: 20mm, top: 18mm, bottom: 22mm),
    footer: context text(9pt, fill: grey, grid(
      columns: (1fr, auto, auto),
      column-gutter: 2em,
      shortened(if data.name != "" { data.name } else { data.id }, 40),
      [#kind #data.variant],
      [Page #counter(page).display("1 of 1", both: true)],
    )),
  )
  show heading.where(level: 1): set text(19pt)
  show heading.where(level: 2): set text(size)
  show heading.where(level: 2): set block(below: 0.8em)
  body
}

#let masthead(subtitle) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 1.5em,
    align: horizon,
    [= #breakable(data.title)
      #subtitle],
    box(stroke: 0.8pt, inset: 8pt, align(center)[
      #text(9pt)[Variant] \ #text(15pt, font: "DejaVu Sans Mono", weight: "bold", data.variant)
    ]),
  )
  v(0.4em)
}

#let owner = (data.name, data.id).filter(part => part != "").map(breakable).join(" · ")

// Content that is wider than its place is shrunk to fit.
#let fitted(body) = layout(place => {
  let width = measure(body).width
  if width <= place.width { body } else {
    scale(place.width / width * 100%, reflow: true, box(width: width, body))
  }
})

// Numbers stand to the right and words to the left.
#let data-table(source) = {
  let sides = range(source.header.len()).map(i => {
    let wordy = source.rows.any(row => row.at(i).contains(regex("[A-Za-z]{2}|, ")))
    if i == 0 or wordy { left } else { right }
  })
  let total = source.rows.len() > 1 and source.rows.last().first() in ("total", "largest")
  block(above: 0.9em, below: 1em, pad(left: 1em, fitted(table(
    columns: source.header.len(),
    align: sides,
    stroke: none,
    inset: (x: 6pt, y: 3.5pt),
    table.hline(stroke: 0.8pt),
    table.header(..source.header.map(cell => text(weight: "semibold", cell))),
    table.hline(stroke: rule),
    ..if total { (table.hline(y: source.rows.len(), stroke: rule),) },
    ..source.rows.flatten(),
    table.hline(stroke: 0.8pt),
  ))))
}

#let stem(item) = for part in item.stem {
  if type(part) == str { par(part.replace(regex(" = (\d)"), m => "\u{a0}=\u{a0}" + m.captures.first())) } else { data-table(part) }
}

// Numbers go side by side, and sentences one under another.
#let options(item) = if item.options.len() > 0 {
  let cells = item.options.pairs().map(((letter, option)) => (strong(letter), option.text))
  let across = if item.key == none { 1 } else { cells.len() }
  pad(left: 1em, grid(columns: (1.6em, 1fr) * across, row-gutter: 0.75em, ..cells.flatten()))
}

// A formula arrives as a tree: a word, or an operator and its operands.
#let word(string) = {
  if string.starts-with("−") { return $-#word(string.trim("−", at: start))$ }
  let fraction = string.match(regex("^(\d+)/(\d+)$"))
  if fraction != none { return math.inline(math.frac(..fraction.captures)) }
  let power = string.match(regex("^([\d.]+)e(-?\d+)$"))
  if power != none {
    let (digits, exponent) = power.captures
    return $digits times 10^#exponent.replace("-", "−")$
  }
  if string.contains(regex("^[\d.]+$")) { string } else { box(text(font: "New Computer Modern", string)) }
}

#let operators = (
  "+": (a, b) => $#a + #b$.body,
  "-": (a, b) => $#a - #b$.body,
  "*": (a, b) => $#a times #b$.body,
  "/": math.frac,
  "^": (a, b) => math.attach(a, t: b),
  "()": a => $(#a)$.body,
  square: a => math.attach(a, t: [2]),
  negate: a => $-#a$.body,
  abs: math.abs,
  sqrt: math.sqrt,
  ln: a => $ln(#a)$.body,
  log2: a => $log_2 (#a)$.body,
  exp: a => $exp(#a)$.body,
  sum: a => $inline(sum) #a$.body,
  max: a => $max #a$.body,
)

#let formula(tree) = if type(tree) == str { word(tree) } else {
  operators.at(tree.first())(..tree.slice(1).map(formula))
}

// Each form is a box of its own, so that a long line breaks before a sign.
#let equation(line) = layout(place => {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  let signs = ("=": $=$, "≈": $approx$, "is": $"is"$)
  let forms = line.forms.map(((sign, tree)) => $display(#signs.at(sign) #formula(tree))$)
  let pieces = ($display(#formula(line.name))$, ..forms).map(piece => {
    if measure(piece).width < place.width - 1.5em.to-absolute() { box(piece) } else { piece }
  })
  par(hanging-indent: 1.5em, leading: 0.7em, pieces.join(" "))
})

#let equations(lines) = for line in lines { block(spacing: 0.8em, equation(line)) }

#let working(item) = {
  for part in item.working {
    if part.type == "table" { data-table(part) } else { equations((part,)) }
  }
  par(item.reason)
  for note in item.notes { par[_Note:_ #note] }
}

#let panel(colour, body) = block(
  width: 100%,
  inset: (left: 9pt, y: 4pt),
  stroke: (left: 2pt + colour),
  body,
)

// A question stays on one page, unless no page is tall enough for it.
#let together(body) = layout(place => block(
  width: 100%,
  breakable: measure(body, width: place.width).height > place.height,
  body,
))

#let question(number, aside, body) = block(above: 1.5em, together({
  line(length: 100%, stroke: rule)
  v(-0.7em)
  [== Question #number #h(1fr) #text(weight: "regular", aside)]
  body
}))

// A numbered box for each question, in rows of even length.
#let answer-grid(cells, height: auto, most: 10) = {
  let across = calc.ceil(cells.len() / calc.ceil(cells.len() / most))
  grid(
    columns: (100% / calc.max(across, 5),) * across,
    ..cells.enumerate(start: 1).map(((number, cell)) => grid.cell(
      stroke: 0.6pt,
      inset: 4pt,
      breakable: false,
      block(height: height, width: 100%, [#text(9pt, weight: "bold")[#number] #cell]),
    )),
  )
}
