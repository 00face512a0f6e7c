--- The C module's functions for this layer alone. Parameters and scenarios go by their numbers,
--- from 1, in the order that they were added.
require "gamecalc"

--- A parameter, or what a script has worked out from parameters and outcomes.
---@class gamecalc.Formula
---@operator add(gamecalc.Amount): gamecalc.Formula
---@operator sub(gamecalc.Amount): gamecalc.Formula
---@operator mul(gamecalc.Amount): gamecalc.Formula
---@operator div(gamecalc.Amount): gamecalc.Formula
---@operator idiv(gamecalc.Amount): gamecalc.Formula
---@operator mod(gamecalc.Amount): gamecalc.Formula
---@operator pow(gamecalc.Amount): gamecalc.Formula
---@operator unm: gamecalc.Formula

---@alias gamecalc.Amount number|gamecalc.Formula
---@alias gamecalc.Whole integer|gamecalc.Formula

--- `subject` lies between `low` and `high`. The role says how its margin is measured.
---@class gamecalc.Condition
---@field low? gamecalc.Amount
---@field subject gamecalc.Amount
---@field high? gamecalc.Amount
---@field role "input"|"whole"|"guard"|"health"|"chance"|"relative"
---@field health? gamecalc.Amount
---@field expectation? integer its place in its scenario, from 0
---@field place? string of an input
---@field timed? boolean its figures are in ticks
---@field sentence? string what it means when a guard fails

--- A fight, a song or a player in a model: the conditions on its inputs, and formulas.
---@class gamecalc.Play
---@field checks gamecalc.Condition[]
---@field names? table<integer, string> of a fight's attacks
---@field [string] any

---@class gamecalc.Model
---@field parameter fun(self, name: string, fields: table): gamecalc.Formula, integer
---@field step fun(self, parameter: integer): number
---@field setting fun(self, parameter, near: number, steps: integer?): number from the nearest
---@field fight fun(self, bandage, health, attacks, tick: number?, odds: boolean): gamecalc.Play
---@field cut fun(self, fight, tick): gamecalc.Formula the health required to live through a tick
---@field song fun(self, notes, rules): gamecalc.Play
---@field player fun(self, chart, player, rules, runs, seed, target, percent): gamecalc.Play
---@field mark fun(self, outcome: gamecalc.Amount, tag: integer): gamecalc.Formula
---@field inspect fun(self, formula): boolean, boolean, integer? ours? uses an outcome? its own tag
---@field ingredients fun(self, formula, tags: table, parameters: table) adds to two sets
---@field scenario fun(self, conditions: gamecalc.Condition[], ...): integer `...` make its outcome
---@field require fun(self, formula) makes the latest scenario need a formula to be valid
---@field roll fun(self, low: number, high: number, drawn: number): gamecalc.Formula an unseeded one
---@field state fun(self): integer a count of its changes
---@field view fun(self): gamecalc.View

--- Why a scenario is invalid: one of its conditions, with the figures, or a fault beneath it.
---@class gamecalc.Problem
---@field condition integer
---@field low number
---@field value number
---@field high number
---@field fault? "division"|"too large"|"no number"|"call"|"limit"
---@field reason? string why a call has no number

--- Values at which scenarios pass, and one that fails just past each end.
---@alias gamecalc.Passing { min: number, max: number, below: integer?, above: integer? }

--- What a fit is asked. The two lists are in the order that settles ties.
---@class gamecalc.FitRequest
---@field movable integer[]
---@field scenarios integer[] all of them
---@field margin number a share
---@field prove? boolean
---@field fewest? boolean
---@field objective? gamecalc.Formula
---@field sign? integer 1 to maximise that, and -1 to minimise it
---@field alternatives? integer
---@field without? table<string, true> heuristics to switch off, by name
---@field parts? integer the most in one of the prover's linear bounds

--- A setting, and how the scenarios do there.
---@class gamecalc.Solution
---@field changes table<integer, number> by parameter
---@field reasons table<integer, integer> by parameter; 0 is the objective
---@field margins number[] by scenario, in percent
---@field lacking integer the scenarios that fail, or lack a margin that they have to have
---@field proven boolean

--- The best that a fit has so far, and any alternatives.
---@class gamecalc.Answer
---@field [integer] gamecalc.Solution
---@field conflict integer[]
---@field played boolean today's values have been
---@field minimal boolean
---@field too_close boolean
---@field heuristics { name: string, runs: integer, wins: integer, effort: integer }[]

--- A model at one setting. `pause` is called every few milliseconds, and may raise.
---@class gamecalc.View
---@field set fun(self, values: number[])
---@field move fun(self, parameter: integer, value: number)
---@field value fun(self, formula): number?, number? its value and its error bound, if it is valid
---@field verdict fun(self, scenario, condition?, pause?): "passes"|"too close"|"fails"
---@field users fun(self, parameter: integer): integer[]
---@field unused fun(self): integer[]
---@field results fun(self, names, first, last): gamecalc.Result[], integer[] and those that fail
---@field problem fun(self, scenario: integer, inputs_only: boolean?): gamecalc.Problem?
---@field log fun(self, scenario: integer, names: table, highest_rolls: boolean?): table[]?
---@field odds fun(self, scenario: integer): gamecalc.Odds?
---@field solve fun(self, pause, parameter: integer, scenarios: integer[]): gamecalc.Passing[]
---@field map fun(self, pause, x, x_stride, y, y_stride, names, all): number, any, any, any
---@field fit fun(self, pause, request: gamecalc.FitRequest)
---@field answer fun(self): gamecalc.Answer

--- Every parameter at its value, at an end, or at a setting drawn from a seed; over its steps; or
--- over all that may override it.
---@alias gamecalc.Outlook "today"|"least"|"greatest"|integer|"steps"|"any"

--- What a model calls. It returns a number, or else nil and a reason, and the steps that it took.
---@alias gamecalc.Callee fun(...: number): number?, integer, string?

---@class gamecalc.Native
---@field FORMULA table the metatable of formulas
---@field run? gamecalc.Trace while set, its `hook` stands for their metamethods
---@field operators table<string, function> those metamethods by event, and `less` and `at_most`
---@field value fun(formula, outlook: gamecalc.Outlook?): number? none if it is invalid
---@field bounds fun(formula, outlook: gamecalc.Outlook?): number, number, boolean, string?
---@field identity fun(formula): integer, boolean, any its node; uses an unseeded roll? its model
---@field choose fun(key, otherwise, ...): any `...` are each case's number and value, ascending
---@field extend_call fun(call: gamecalc.Formula, argument: gamecalc.Formula)
---@field resolve fun(path: string): string?
---@field stage fun(path: string, text: string): string?, string a new file and the one to replace
---@field replace fun(staged: string, target: string): boolean?, string?
---@field precedes fun(a: string, b: string): boolean in the order of their bytes
---@field new_math fun(): table
---@field protect fun(now, native, f: function, ...): boolean, ... a `pcall` that restores the run
---@field model fun(picks_second: boolean): gamecalc.Model as LuaJIT's `min` does, given a NaN
---@field is_formula fun(value: any): boolean
---@field call fun(near: gamecalc.Formula, callee: gamecalc.Callee, ...): gamecalc.Formula
---@field extend_math fun(name: string, original: function): function
---@field percent fun(x: gamecalc.Amount, percent: gamecalc.Amount): any
---@field ticks fun(seconds: gamecalc.Amount, tick: number): any
---@field WHOLE_MARGIN integer in percent: of what cannot fail, and less that of what is invalid
---@field PARAMETERS_MAX integer
---@field MAP_POINTS_MAX integer
local native = debug.getregistry()["gamecalc.native"]

return native
