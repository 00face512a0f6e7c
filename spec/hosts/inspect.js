// Holds the page in a frame to `run`, and writes what is wrong, if anything, into an <output>.
function inspect(frame) {
  const page = frame.contentDocument;
  const problems = [];
  const expect = (holds, problem) => holds || problems.push(problem);

  const passed = run.filter((result) => result.passed).length;
  expect(page.querySelector(".verdict").textContent.startsWith(`${passed} of ${run.length} `), "verdict");
  expect(page.documentElement.scrollWidth <= page.documentElement.clientWidth, "sideways scroll");
  expect(!page.querySelector("script"), "a script");

  run.forEach(({ name, passed, outcome }, index) => {
    const card = page.getElementById(`s${index + 1}`);
    expect(card.querySelector("bdi").textContent === name, `name of ${name}`);
    expect(card.querySelector("h3 b").textContent.includes(passed ? "pass" : "fail"), `badge of ${name}`);
    expect(card.querySelector(".chart"), `no chart for ${name}`);
    for (const row of [...card.querySelectorAll("tr")].slice(1)) {
      const value = outcome[row.cells[0].textContent] ?? "-";
      const shown = row.cells[2].textContent;
      expect(shown === String(value) || Math.abs(shown - value) <= value * 1e-5, `${name}: ${shown}`);
    }
  });

  const charts = page.querySelectorAll(".chart");
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  for (const chart of charts) {
    const name = chart.closest("figure").querySelector("h3").textContent;
    const edge = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")].map((text) => text.getBoundingClientRect());
    labels.forEach((box, index) => {
      const inside = box.left >= edge.left && box.right <= edge.right && box.top >= edge.top && box.bottom <= edge.bottom;
      expect(inside, `clipped label in ${name}`);
      expect(!labels.slice(0, index).some((other) => overlap(box, other)), `overlap in ${name}`);
    });
    const marks = [...chart.querySelectorAll("path > title")].map((title) => title.parentNode);
    expect(labels.length >= 2 && marks.some((mark) => mark.getTotalLength() > 0), `empty chart in ${name}`);
  }

  const output = document.body.appendChild(document.createElement("output"));
  output.textContent = problems.join("; ") || `${charts.length} charts are sound`;
}
