--- The page's style sheet. Blue and orange stay apart without colour vision, and nothing rests on
--- colour alone: marks differ in shape, and areas in lightness.
return [[
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b2129; --soft: #535d6b;
  --rule: #dde1e7; --good: #1563b0; --bad: #b34700; --off: #e9e4de; --band: #1563b01f }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161b; --card: #1b2129; --ink: #e8ecf1; --soft: #a7b1bf;
    --rule: #353e4a; --good: #78b7f5; --bad: #ffa463; --off: #3a3530; --band: #78b7f529 }
}
body { max-width: 80rem; margin: 0 auto; padding: 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: .5rem 0 0 }
h2 { margin: 2rem 0 .25rem }
h3 { margin: 0 0 .5rem; font-size: 1rem }
a { color: inherit; text-decoration-color: var(--rule) }
ul { margin: .5rem 0; padding: 0; list-style: none }
li { padding: .1rem 0; break-inside: avoid }
.verdict { margin: 0 0 1rem; font-size: 1.25rem; font-weight: 600 }
.index { columns: 21rem }
.pass { color: var(--good) }
.fail { color: var(--bad) }
.why { margin: 0 0 .5rem; color: var(--bad) }
.key { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0 0 .75rem; color: var(--soft) }
.key svg { width: 18px; height: 18px; margin-right: .35rem; vertical-align: -4px }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr));
  gap: 1rem }
figure { margin: 0; padding: .75rem; background: var(--card); border: 1px solid var(--rule);
  border-radius: 8px }
figure.failed { border-color: var(--bad); box-shadow: 0 0 0 1px var(--bad) }
figure:target { outline: 3px solid var(--ink) }
figure.wide { max-width: 38rem }
figcaption { color: var(--soft); font-size: .875rem }
table { width: 100%; margin: .5rem 0; border-collapse: collapse; font-size: .875rem }
th, td { padding: .1rem .25rem; border-bottom: 1px solid var(--rule); text-align: right }
th { color: var(--soft); font-weight: 400 }
th:first-child { text-align: left; white-space: nowrap }
.chart { display: block; width: 100% }
text { fill: var(--soft); font: 12px system-ui, sans-serif }
path { fill: none; stroke-linejoin: round }
.grid { stroke: var(--rule) }
.axis { stroke: var(--soft) }
.line { stroke: var(--good); stroke-width: 1.75 }
.target { stroke: var(--bad); stroke-width: 2 }
.dashed { stroke-dasharray: 5 3 }
.band { fill: var(--band); stroke: var(--soft); stroke-dasharray: 2 2 }
.hit { fill: var(--bad) }
.bonus, .lowest { stroke: var(--ink); stroke-width: 1.5; pointer-events: all }
.death { stroke: var(--ink); stroke-width: 3 }
.today { fill: var(--card); stroke: var(--ink); stroke-width: 2 }
.bar { fill: var(--good); stroke: var(--card); stroke-width: .5 }
.passes { fill: var(--good); shape-rendering: crispEdges }
.fails { fill: var(--off); shape-rendering: crispEdges }
]]
