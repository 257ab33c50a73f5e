// One paper's answers, then each question with its working.
#import "style.typ": *
#show: sheet.with("KEY, variant", size: 10pt)

#masthead[*Key: not for students* \ #owner]
#answer-grid(data.items.map(item => h(0.5em) + item.answer))

#for (number, item) in data.items.enumerate(start: 1) {
  let asked = stem(item) + if item.key == none { options(item) }
  let lines = height(item.stem + item.working)
  question(number, text(9pt, fill: grey, item.id), asked, lines: lines, after: {
    panel(grey, {
      [*Answer: #item.answer*]
      if item.options.len() == 0 {
        let (top, ..rest) = item.key.tolerance.split("/").map(float)
        let allowed = calc.round(top / rest.at(0, default: 1), digits: item.places + 2)
        text(fill: grey)[, give or take #allowed]
      }
      working(item)
    })
    let wrong = item.options.pairs().filter(((_, option)) => not option.correct)
    set text(9pt)
    grid(
      columns: (auto, 1fr),
      gutter: 0.7em,
      ..wrong
        .map(((letter, option)) => (
          [*Not #letter* #if item.key != none [(#option.text)]],
          option.feedback,
        ))
        .flatten(),
    )
  })
}
