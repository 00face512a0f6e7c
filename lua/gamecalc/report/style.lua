--- The page's style sheet. Blue and orange stay apart without colour vision, and nothing rests on
--- colour alone: marks differ in shape, and areas in lightness. On paper the page is always light,
--- and cards flow in two columns, since a browser breaks pages inside a grid's cells.
return [[
:root { color-scheme: light; --page: #f6f7f9; --card: #fff; --ink: #1b2129; --soft: #535d6b;
  --rule: #dde1e7; --good: #1563b0; --bad: #b34700; --off: #e9e4de; --band: #1563b01f;
  --other: #2e9c6a }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #12161b; --card: #1b2129; --ink: #e8ecf1; --soft: #a7b1bf;
    --rule: #353e4a; --good: #78b7f5; --bad: #ffa463; --off: #3a3530; --band: #78b7f529;
    --other: #6fd6a3 }
}
body { max-width: 80rem; margin: 0 auto; padding: 1rem min(1rem, 2.5vw); background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: .5rem 0 0 }
h2 { margin: 1.75rem 0 .25rem }
h3 { margin: 0 0 .25rem; font-size: 1rem }
table + h3 { margin-top: .75rem }
p { margin: .25rem 0 }
a { color: inherit; text-decoration-color: var(--soft); text-decoration-thickness: .5px }
ul { margin: .25rem 0; padding: 0; list-style: none }
li { padding: .15rem 0 }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin: .5rem 0 }
.failing { padding-left: 1.25rem; list-style: disc }
.conflict { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr));
  gap: .5rem }
.conflict li { padding: .5rem; background: var(--card); border: 1px solid var(--bad);
  border-radius: 8px }
.advice { font-weight: 600 }
.all { columns: 24rem }
.verdict { margin: 0 0 .5rem; font-size: 1.25rem; font-weight: 600 }
.pass { color: var(--good) }
.fail, .why { color: var(--bad) }
b { white-space: nowrap }
.why, li p { margin: 0; font-size: .875rem }
.chip { display: inline-block; margin: 1px; padding: 0 .3rem; border: 1px solid var(--rule);
  border-radius: 4px; background: var(--card); font-size: .8125rem; text-decoration: none }
.chip.close { border: 1px dashed var(--ink) }
.chip.fail { border: 2px solid var(--bad) }
b.pass { font-weight: 400 }
.wide, figure, .answers > div { overflow-x: auto }
.grid { width: auto }
.grid th, .grid td { padding-right: .75rem; text-align: left; overflow-wrap: normal }
.grid td { vertical-align: top }
.grid .chip { display: block; min-width: 7rem }
.answers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
  gap: 0 2.5rem }
.key { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0 0 .5rem; color: var(--soft) }
.key svg { width: 18px; height: 18px; margin-right: .35rem; vertical-align: -4px }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
  gap: 1rem }
figure { display: flex; flex-direction: column; box-sizing: border-box; margin: 0; padding: .6rem;
  background: var(--card); border: 1px solid var(--rule); border-radius: 8px }
figure.failed { border: 2px solid var(--bad) }
figure.map { grid-column: 1 / -1; max-width: 34rem }
:target:not(h1) { outline: 3px solid var(--ink) }
figcaption, .back { color: var(--soft); font-size: .875rem }
.back { margin: auto 0 0 auto }
table { width: 100%; margin: .25rem 0; border-collapse: collapse; font-size: .875rem }
th, td { padding: .1rem .25rem; border-bottom: 1px solid var(--rule); text-align: right }
th { color: var(--soft); font-weight: 400 }
td, thead th, .figures th { overflow-wrap: normal }
th:first-child { text-align: left }
:is(.changes, .numbers, .files, .arrivals) :is(td, th):last-child,
.outcomes :is(td, th):nth-child(2) { padding-left: 1rem; text-align: left }
.answers tbody th { color: inherit; overflow-wrap: normal }
.chart { display: block; width: 100% }
text { fill: var(--soft); font: 12.5px system-ui, sans-serif; text-anchor: middle }
text.start { text-anchor: start }
text.end { text-anchor: end }
text.note { fill: var(--ink); stroke: var(--card); stroke-width: 3; paint-order: stroke }
path { fill: none; stroke-linejoin: round }
.rules { stroke: var(--rule) }
.axis { stroke: var(--soft) }
.line { stroke: var(--good); stroke-width: 1.5 }
.target { stroke: var(--bad); stroke-width: 2 }
.other { stroke: var(--other); stroke-width: 2 }
.line.other { stroke-width: 3.5; opacity: .55 }
.band.other { fill: none; stroke: var(--other); stroke-width: 1.5 }
.dashed { stroke-dasharray: 5 3 }
.band { fill: var(--band); stroke: var(--soft); stroke-dasharray: 2 2 }
.hit { fill: var(--bad) }
.bonus, .lowest { stroke: var(--ink); stroke-width: 1.25; pointer-events: all }
.death { stroke: var(--ink); stroke-width: 3 }
.today { fill: var(--card); stroke: var(--ink); stroke-width: 2 }
.bar { fill: var(--good); stroke: var(--card); stroke-width: .5 }
.passes { fill: var(--good); shape-rendering: crispEdges }
.fails { fill: var(--off); shape-rendering: crispEdges }
.shade1 { fill: color-mix(in srgb, var(--bad) 12%, var(--card)) }
.shade2 { fill: color-mix(in srgb, var(--bad) 60%, var(--card)) }
.shade3 { fill: color-mix(in srgb, var(--ink) 25%, var(--card)) }
.shade4 { fill: var(--bad) }
.shade5 { fill: color-mix(in srgb, var(--ink) 80%, var(--card)) }
.map .chart .today { fill: none; filter: drop-shadow(0 0 1px var(--card)) }
.map .key { font-size: .875rem }
@media print {
  body { padding: 0; background: none; font-size: 13px; print-color-adjust: exact }
  .answers, .cards { display: block }
  .wide, figure, .answers > div { overflow: visible }
  .cards { columns: 2 }
  figure { display: block; margin-bottom: .75rem }
  figure, header, li, tr { break-inside: avoid }
  header, h2 { break-after: avoid }
  .back, nav { display: none }
}
]]
