// Every paper's answers, a row each, for marking by hand. A page takes 60 papers and 20 columns.
#import "style.typ": *
#show: sheet.with("KEYS", size: if data.rows.len() > 42 { 7.5pt } else { 9.5pt })
#set page(margin: (x: 14mm, top: 14mm, bottom: 18mm))

#for rows in data.rows.chunks(60) {
  for columns in range(data.columns.len()).chunks(20) {
    pagebreak(weak: true)
    text(11pt)[*#shortened(data.title, 60): keys, not for students*]
    fitted(true, table(
      columns: 2 + columns.len(),
      align: (left, left, ..(center,) * columns.len()),
      stroke: (x, y) => if y == 0 { (bottom: 0.8pt) },
      fill: (x, y) => if y > 0 and calc.even(y) { luma(235) },
      inset: (x: 0.6em, y: 0.4em),
      table.header(..("Variant", "Student", ..columns.map(n => data.columns.at(n))).map(strong)),
      ..rows.map(((variant, who, ..keys)) => (raw(variant), shortened(who, 24), ..columns.map(n => keys.at(n)))).flatten(),
    ))
  }
}
