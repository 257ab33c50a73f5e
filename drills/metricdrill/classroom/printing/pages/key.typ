// One paper's answers, then each question with its working.
#import "style.typ": *
#show: sheet.with("KEY, variant", size: 10pt)

#masthead[*Key: not for students* \ #owner]
#answer-grid(data.keys.map(key => h(0.5em) + key.answer))

#for (index, (asked, key)) in data.questions.zip(data.keys).enumerate() {
  // The options come last, each as an outcome and its reason.
  let end = key.said.len() - 2 * asked.options.len()
  let (solution, reasons) = (key.said.slice(0, end), key.said.slice(end))
  let lines = height(asked.stem + solution)
  question(index, text(9pt, fill: grey, key.id), show-blocks(asked.stem), lines: lines, after: {
    panel(grey, show-blocks(solution))
    set text(9pt)
    let columns = if asked.numeric { (auto, 1fr) } else { (1fr, 1fr) }
    grid(columns: columns, gutter: 0.8em, ..reasons.map(show-block))
  })
}
