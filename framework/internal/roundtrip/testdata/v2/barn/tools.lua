local Tools = { SIZES = { 3, 5 } }

function Tools.adder(n) return function(x) return x + n end end

-- Storing a table freezes it.
function Tools.crate()
  local crate = { "oats", kilos = 9 }
  tnx.state.crate = crate
  return crate
end

return Tools
