// What papers, keys and feedback share. Strings from `data` are only ever shown, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let grey = luma(90)
#let rule = 0.5pt + luma(110)

// Making a pattern is slow, so each is made once.
#let WORDY = regex("[A-Za-z]{2}|, ")
#let NUMBER = regex("^([0-9.]+)(?:/([0-9]+)|e(-?[0-9]+))?$")

// A word too long for its box may break anywhere. A zero-width space would spoil searching.
#let breakable(string) = {
  let loose(word) = if word.len() > 25 { word.clusters().join(box()) } else { word }
  string.split(" ").map(loose).join(" ")
}

#let shortened(string, most) = {
  let letters = string.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join() + "…" } else { string }
}

// Every page says whose it is, in case the sheets come apart.
#let sheet(kind, size: 11pt, body) = {
  set document(title: data.title + " (" + data.variant + ")", date: none)
  set text(font: "Libertinus Serif", size: size, lang: "en")
  set page(
    paper: if data.page == "letter" { "us-letter" } else { "a4" },
    margin: (x: 20mm, top: 18mm, bottom: 22mm),
    footer: context text(9pt, fill: grey, grid(
      columns: (1fr, auto, auto),
      column-gutter: 2em,
      shortened(if data.name == "" and data.id != "" { "ID " + data.id } else { data.name }, 40),
      [#kind #data.variant],
      [Page #counter(page).display("1 of 1", both: true)],
    )),
  )
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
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

// Measuring doubles the work of laying out, so it is kept for what might not fit.
#let fitted(risky, body) = if not risky { body } else {
  layout(place => {
    let width = measure(body).width
    if width <= place.width { body } else {
      scale(place.width / width * 100%, reflow: true, box(width: width, body))
    }
  })
}

// Numbers stand to the right and words to the left.
#let data-table(source) = {
  let columns = source.header.zip(..source.rows)
  let wordy = columns.map(cells => WORDY in cells.slice(1).join("|"))
  let characters = columns.map(cells => calc.max(..cells.map(str.len)) + 2).sum()
  let total = source.rows.len() > 1 and source.rows.last().first() in ("total", "largest")
  block(above: 0.9em, below: 1em, inset: (left: 1em), fitted(characters > 80, table(
    columns: columns.len(),
    align: (left, ..wordy.slice(1).map(words => if words { left } else { right })),
    stroke: none,
    inset: (x: 6pt, y: 3.5pt),
    table.hline(stroke: 0.8pt),
    table.header(..source.header.map(cell => text(weight: "semibold", cell))),
    table.hline(stroke: rule),
    ..if total { (table.hline(y: source.rows.len(), stroke: rule),) },
    ..source.rows.flatten(),
    table.hline(stroke: 0.8pt),
  )))
}

// The columns of the response sheet, such as "2", "3a" and "3b", are printed one by one.
#let is-part(asked) = asked.label.last() not in "0123456789"
#let is-later-part(asked) = is-part(asked) and asked.label.last() != "a"
#let continued(index) = index + 1 < data.questions.len() and is-later-part(data.questions.at(index + 1))

#let variable(letters) = {
  let marks = letters.codepoints()
  if marks.last() not in ("\u{302}", "\u{303}", "\u{304}") { return math.italic(letters) }
  math.accent(math.italic([#marks.slice(0, -1).join()]), marks.last())
}

// Words, or the pieces of questions/rich_text.py: each is a string, or a kind and what is inside it.
#let pieces(items, maths: false) = for item in items {
  if type(item) == str {
    if maths { math.upright(item) } else { item }
  } else {
    let (kind, inside, ..below) = item
    let set-in(items) = [#pieces(items, maths: true)]
    if kind == "code" { raw(inside.first()) } else if kind == "maths" {
      math.equation(math.display(set-in(inside)))
    } else if kind == "variable" { variable(inside.first()) } else if kind == "root" {
      math.sqrt(set-in(inside))
    } else if kind == "fraction" { math.frac(set-in(inside), set-in(below.at(0, default: ()))) } else {
      math.attach([], ..((if kind == "sup" { "t" } else { "b" }): set-in(inside)))
    }
  }
}
#let rich(words) = if type(words) == str { words } else { pieces(words.pieces) }

// Numbers go side by side, and sentences one under another.
#let options(asked) = if asked.options.len() > 0 {
  let cells = asked.options.pairs().map(((letter, words)) => (strong(letter), rich(words)))
  let across = if asked.numeric { cells.len() } else { 1 }
  // A fraction is taller than its letter.
  let level = if asked.options.values().any(words => type(words) != str) { horizon } else { top }
  pad(left: 1em, grid(columns: (1.6em, 1fr) * across, align: level, row-gutter: 0.75em, ..cells.flatten()))
}

// A formula arrives as a tree: a word, or an operator and its operands.
#let word(string) = {
  if string.starts-with("−") { return $-#word(string.trim("−", at: start))$ }
  let number = string.match(NUMBER)
  if number == none { return math.upright(string) }
  let (digits, below, exponent) = number.captures
  if below != none { return math.inline(math.frac(digits, below)) }
  if exponent != none { return $digits times 10^#exponent.replace("-", "−")$ }
  digits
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

#let signs = ("=": $=$.body, "≈": $approx$.body, "is": $"is"$.body)

// A line breaks before a sign, or else within a sum too long for half the page.
#let equation(line) = {
  let piece(sign, tree) = {
    let maths = math.equation(math.display(sign + formula(tree)))
    let long = type(tree) == array and tree.first() == "+" and tree.flatten().len() > 9
    if long { maths } else { box(maths) }
  }
  let forms = line.forms.map(((sign, tree)) => piece(signs.at(sign), tree))
  par(hanging-indent: 1.5em, leading: 0.7em, spacing: 0.8em, (piece([], line.name), ..forms).join(" "))
}

#let colours = (right: rgb("#0072B2"), wrong: rgb("#B34D00"), neutral: black)

// One of the blocks that blocks.py makes.
#let show-block(part) = if type(part) == str {
  par(part.replace(" = ", "\u{a0}=\u{a0}"))
} else if part.type == "rich" {
  par(rich(part))
} else if part.type == "equation" {
  equation(part)
} else if part.type == "table" {
  data-table(part)
} else if part.type == "outcome" {
  par[#text(weight: "bold", fill: colours.at(part.tone), part.words) #if type(part.sentence) == str { breakable(part.sentence) } else { rich(part.sentence) }]
} else if part.type == "heading" {
  par(strong(part.text))
} else if part.type == "lines" {
  let colour = colours.at(part.tone)
  grid(
    columns: (3.2em, 1fr),
    align: horizon,
    text(weight: "bold", fill: colour, part.label),
    grid.cell(stroke: (left: 0.5pt + colour), inset: (left: 6pt), part.lines.map(equation).join()),
  )
} else {
  pad(left: 1em, image(bytes(part.svg), format: "svg", alt: part.alt))
}

#let show-blocks(parts) = parts.map(show-block).join()

#let panel(colour, body) = block(
  width: 100%,
  inset: (left: 9pt, y: 4pt),
  stroke: (left: 2pt + colour),
  body,
)

// About how many lines some paragraphs, tables and equations take.
#let height(parts) = {
  let lines(part) = if type(part) == str { part.len() / 100 + 1 } else if part.type == "rich" {
    part.length / 100 + 2
  } else if part.type == "table" {
    part.rows.len() + 2
  } else if part.type == "picture" { 14 } else if part.type == "lines" {
    2 * part.lines.len()
  } else if part.type == "equation" { 2 } else { 1.5 }
  parts.map(lines).sum(default: 0)
}

// A question stays on one page, with what comes `after` it: its answer and working.
// On a paper, so do all its parts, as only the first has the data.
// If that may be too tall, the question starts a page, and the end of the working may run over.
#let question(index, aside, body, after: none, lines: 0) = {
  let tall = lines > 46
  if tall { pagebreak(weak: true) }
  block(width: 100%, above: 1.5em, breakable: false, sticky: after == none and continued(index), {
    line(length: 100%, stroke: rule)
    v(-0.7em)
    [== Question #data.questions.at(index).label #h(1fr) #text(weight: "regular", aside)]
    body
    if not tall { after }
  })
  if tall { after }
}

// A numbered box for each question, in rows of even length.
#let answer-grid(cells, height: auto) = {
  let across = calc.ceil(cells.len() / calc.ceil(cells.len() / 6))
  grid(
    columns: (100% / calc.max(across, 5),) * across,
    ..data.questions.zip(cells).map(((asked, cell)) => grid.cell(
      stroke: 0.6pt,
      inset: 4pt,
      breakable: false,
      block(height: height, width: 100%, [#text(9pt, weight: "bold")[#asked.label] #cell]),
    )),
  )
}
