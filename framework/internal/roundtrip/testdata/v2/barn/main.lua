local Barn = {}

function Barn:on_start() self.bales = { 1, 2, wet = false } end
function Barn:update() self.bales[1] = tnx.tick end

return Barn
