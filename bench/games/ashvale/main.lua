-- A game of globals, classes, register calls and a spreadsheet. Nothing here knows of gamecalc.
require "engine"
require "tuning"
require "hero"

Classes = ReadSheet "data/classes.csv"
dofile "enemies/forest.lua"
dofile "enemies/caves.lua"
