// Sets the pages that document.py describes. Lengths are in millimetres.
#let data = json(bytes(sys.inputs.document))
#let images = data.images.map(bytes)
#let faint = luma(100)

#set document(title: data.title, date: none)
#set page(width: data.size.at(0) * 1mm, height: data.size.at(1) * 1mm, margin: (x: 15mm, top: 13mm, bottom: 15mm))
#set text(font: "Roboto", size: 10pt, lang: data.language, ligatures: false, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.8em)

// A very long word may break anywhere.
#show regex("\\w{28,}"): word => word.text.clusters().join(sym.zws)

#let footer(words) = text(7.5pt, faint, words)
#let picture(each) = box(stack(
  spacing: 1.5mm,
  image(images.at(each.image), height: each.height * 1mm),
  ..if each.label != "" { (align(center, strong(each.label)),) },
))
#let row(pictures) = box(stack(dir: ltr, spacing: 2mm, ..pictures.map(each => align(horizon, picture(each)))))
#let title(words, note) = {
  text(19pt, weight: "bold", words)
  if note != "" { block(above: 3mm, text(faint, note)) }
  v(2mm)
}
#let blank(words, width) = box[#words #box(width: width, line(length: 100%, stroke: 0.4pt))]

// Drawings at exact places: cards, backs and cut marks.
#let placed(it) = page(margin: 0mm, {
  for (image: number, x, y, width, height, turned) in it.items {
    let drawn = image(images.at(number), width: width * 1mm, height: height * 1mm)
    place(dx: x * 1mm, dy: y * 1mm, if turned { rotate(180deg, drawn) } else { drawn })
  }
})

#let section(it) = block(width: 100%, breakable: false, inset: (bottom: 4.5mm), spacing: 0mm, {
  if it.heading != "" { block(below: 2.4mm, text(13pt, weight: "bold", it.heading)) }
  it.text
  if it.pictures != () { block(above: 3mm, width: 100%, align(center, row(it.pictures))) }
})

// Two columns, divided where they come out most nearly alike.
#let leaflet(it) = page(footer: footer(it.footer), {
  set text(10.5pt)
  title(it.title, it.note)
  let sections = it.sections.map(section)
  layout(space => {
    let heights = sections.map(each => measure(each, width: (space.width - 8mm) / 2).height)
    let taller(cut) = calc.max(heights.slice(0, cut).sum(), heights.slice(cut).sum())
    let cut = range(1, sections.len()).sorted(key: taller).first()
    grid(columns: (1fr, 1fr), column-gutter: 8mm, sections.slice(0, cut).join(), sections.slice(cut).join())
  })
})

#let extra(it) = page(footer: footer(it.footer), {
  title(it.title, it.note)
  align(center, row(it.pictures))
})

// A worksheet shows how hard a task is. A test has a box for its marks instead.
#let difficulty(level) = for each in range(3) {
  h(0.6mm) + box(circle(radius: 1mm, stroke: 0.4pt, fill: if each < level { black }))
}
#let score(most, width: 7mm) = box(width: width, height: 6mm, baseline: 1.7mm, radius: 1mm, stroke: 0.4pt) + [ \/ #most]

#let question(it) = if "marks" in it {
  grid(columns: (1fr, 17mm), it.question, align(right, move(dy: -1.8mm, score(it.marks))))
} else {
  grid(columns: (1fr, 11mm), it.question, align(right, difficulty(it.level)))
}

#let choices(groups, prompt) = grid(
  columns: groups.len() * (auto,) + (1fr,),
  column-gutter: 6mm,
  align: horizon,
  ..groups.map(row),
  if prompt != none { align(bottom, rect(width: 100%, height: 17mm, radius: 2mm, stroke: 0.4pt + faint, align(top, footer(prompt)))) },
)

#let tallest = 150mm
// Made smaller, if it is too wide for the page or too tall to share it.
#let fitted(body) = layout(space => {
  let (width, height) = measure(body)
  scale(calc.min(1, space.width / width, tallest / height) * 100%, reflow: true, box(width: width, body))
})

// A teacher's own exercise may have pictures of any size. The box to answer in is beside them, if they leave room.
#let roomy(it) = layout(space => {
  let pictures = stack(dir: ltr, spacing: 6mm, ..it.groups.map(row))
  let answer = rect(width: 100%, height: it.room * 1mm, radius: 2mm, stroke: 0.4pt + faint, footer(it.prompt))
  let (width, height) = measure(pictures)
  if it.groups != () and it.prompt != none and width < space.width * 0.4 and height < tallest {
    grid(columns: (auto, 1fr), column-gutter: 6mm, pictures, answer)
  } else {
    if it.groups != () { fitted(pictures) }
    if it.prompt != none { answer }
  }
})

// A tall picture has the question beside it; the others have it above.
#let exercise(number, it) = block(breakable: false, below: 4mm, grid(
  columns: (8mm, 1fr),
  // In a test, a line shows where the room for a task ends.
  ..if "marks" in it { (stroke: (top: 0.3pt + faint), inset: (top: 3.5mm)) },
  text(12pt, weight: "bold")[#number.],
  if it.room != none {
    let title = if it.title != "" { text(12pt, weight: "bold", it.title) + parbreak() }
    question(it + (question: title + it.question)) + roomy(it) + v(1.5mm)
  } else if it.groups != () and it.groups.at(0).at(0).height > 35 {
    let beside = question(it) + choices(it.groups.slice(1), it.prompt)
    grid(columns: (68mm, 1fr), column-gutter: 3mm, align(center, row(it.groups.at(0))), beside)
  } else {
    question(it) + choices(it.groups, it.prompt) + v(1.5mm)
  },
))

#let page-number = h(1fr) + context counter(page).display()
#let worksheet(it) = page(footer: footer(it.footer + if "total" in it { page-number }), {
  counter(page).update(1)
  grid(columns: (1fr, auto), column-gutter: 5mm, text(17pt, weight: "bold", it.title), box(stroke: 1pt, inset: 2mm, radius: 1mm, text(14pt, weight: "bold", it.version)))
  block(above: 4mm, below: 5mm, if "total" in it {
    blank(it.name, 62mm) + h(1fr) + blank(it.date, 25mm) + h(1fr) + strong[#it.total.words #score(it.total.marks, width: 10mm)]
  } else {
    blank(it.name, 80mm) + h(1fr) + blank(it.date, 35mm)
  })
  for (number, each) in it.exercises.enumerate(start: 1) { exercise(number, each) }
})

#let solution(it) = if it.pictures == () { it.text } else {
  block(breakable: false, it.text + fitted(row(it.pictures)))
}

#let marked(answers, marks, total) = table(
  columns: (8mm, 1fr, auto),
  align: (left, left, right),
  stroke: (x: none, y: 0.3pt + faint),
  ..answers.zip(marks).enumerate(start: 1).map(((number, (answer, most))) => ([#number.], solution(answer), [#most])).flatten(),
  [], strong(total.words), strong[#total.marks],
)

#let key(it) = page(footer: footer(it.footer), {
  title(it.title, it.note)
  for version in it.versions {
    block(breakable: version.answers.len() > 24 or version.answers.any(each => each.pictures != ()), below: 7mm, {
      let head = if "total" in it { h(1fr) + text(faint, it.total.head) + h(5pt) }
      block(sticky: true, text(12pt, weight: "bold", version.heading) + head)
      if "marks" in it { marked(version.answers, it.marks, it.total) } else { enum(spacing: 2.6mm, ..version.answers.map(solution)) }
    })
  }
})

#let kinds = (placed: placed, leaflet: leaflet, extra: extra, worksheet: worksheet, key: key)
#for it in data.pages {
  // Printed on both sides, a test's version B must not begin on the back of version A.
  if "total" in it { pagebreak(weak: true, to: "odd") }
  kinds.at(it.kind)(it)
}
