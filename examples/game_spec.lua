require("gamecalc.busted").verify "examples"
