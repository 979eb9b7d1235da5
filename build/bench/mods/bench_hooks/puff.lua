local Puff = {}

function Puff:update() self:destroy() end

return Puff
