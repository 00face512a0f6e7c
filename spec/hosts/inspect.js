// Holds the page in a frame to `run`, and writes what is wrong, if anything, into an <output>.
function inspect(frame) {
  const page = frame.contentDocument;
  const problems = [];
  const expect = (holds, problem) => holds || problems.push(problem);

  const passed = run.filter((result) => result.passed).length;
  expect(page.querySelector(".verdict").textContent.startsWith(`${passed} of ${run.length} `), "verdict");
  expect(page.documentElement.scrollWidth <= page.documentElement.clientWidth, "sideways scroll");
  expect(!page.querySelector("script"), "a script");

  run.forEach(({ name, passed }, index) => {
    const place = page.getElementById(`s${index + 1}`);
    const title = place.querySelector("h3") ?? place;
    expect(title.querySelector("bdi").textContent === name, `name of ${name}`);
    const badges = [...title.querySelectorAll("b")];
    expect(badges.some((badge) => badge.textContent.startsWith("✗") !== passed), `badge of ${name}`);
    const chip = page.querySelector(`.chip[href="#${place.id}"]`);
    expect(chip, `no way to ${name}`);
    expect(chip?.querySelector("bdi") || chip?.parentNode.children.length === 1, `no label for ${name}`);
    expect(place.closest("figure").querySelector('a[href="#top"]'), `no way back from ${name}`);
  });

  for (const section of page.querySelectorAll("section")) {
    const link = page.querySelector(`nav a[href="#${section.id}"]`);
    expect(link?.getBoundingClientRect().bottom < frame.clientHeight, `no link to ${section.id}`);
  }

  const charts = page.querySelectorAll(".chart");
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  for (const chart of charts) {
    const name = chart.closest("figure").querySelector("h3").textContent;
    const edge = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")].map((text) => text.getBoundingClientRect());
    labels.forEach((box, index) => {
      const inside = box.left >= edge.left && box.right <= edge.right && box.top >= edge.top && box.bottom <= edge.bottom;
      expect(box.height >= 11, `tiny label in ${name}`);
      expect(inside, `clipped label in ${name}`);
      expect(!labels.slice(0, index).some((other) => overlap(box, other)), `overlap in ${name}`);
    });
    const marks = [...chart.querySelectorAll("path:not(.rules, .axis)")];
    expect(labels.length > 0 && marks.some((mark) => mark.getTotalLength() > 0), `empty chart in ${name}`);
  }

  const output = document.body.appendChild(document.createElement("output"));
  output.textContent = problems.join("; ") || `${charts.length} charts are sound`;
}
