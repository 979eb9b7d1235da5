local Ball = {}

function Ball:on_spawn()
  self:after(20, "destroy")
end

return Ball
