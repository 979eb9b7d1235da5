local Game, SIDE = {}, tnx.settings.side

function Game:add_rows(count)
  for _ = 1, count do
    local row = {}
    for x = 1, SIDE do row[x] = math.random() end
    table.insert(self.rows, row)
  end
end

function Game:on_start()
  self.rows = {}
  if not tnx.settings.gradual then self:add_rows(SIDE) end
end

function Game:update()
  self:add_rows(math.min(20, SIDE - #self.rows))
  for _ = 1, 10 do self.rows[math.random(#self.rows)][math.random(SIDE)] = tnx.tick end
end

return Game
