-- Seats the players, and keeps the island in gems and a buggy. This runs alike on every peer.
local island = require("island")

---@class Game: tnx.Main
local Game = {}

function Game:on_start()
  self.heroes = {}
  island.build()
  self:scatter_gems()
  self:park_buggy()
end

function Game:scatter_gems()
  for _, at in ipairs(island.GEMS) do tnx.spawn("Gem", { Transform = island.place(at) }) end
end

function Game:park_buggy() tnx.spawn("Buggy", { Transform = { PosX = 4, PosY = 0.7, PosZ = 1 } }) end

function Game:on_gem_found()
  if tnx.count("Gem") == 0 then self:after(5, "scatter_gems") end
end

function Game:on_buggy_lost() self:after(1, "park_buggy") end

function Game:on_join(player) self.heroes[player] = tnx.spawn("Hero", { Player = { Seat = player } }) end

function Game:on_leave(player)
  self.heroes[player]:destroy()
  self.heroes[player] = nil
end

return Game
