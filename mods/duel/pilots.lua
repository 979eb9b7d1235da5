-- Who can fly. Pilots 1 to 4 are the players in those seats, and the drone spars with one who is alone.
local DRONE = 0

return {
  DRONE = DRONE,
  LAST = 4,
  [DRONE] = { name = "Drone", color = { 0.8, 0.8, 0.85 }, x = 0, y = 8 },
  { name = "Blue", color = { 0.25, 0.8, 1 }, x = -14, y = -2 },
  { name = "Red", color = { 1, 0.35, 0.4 }, x = 14, y = 2 },
  { name = "Gold", color = { 1, 0.8, 0.25 }, x = -3, y = 8.5 },
  { name = "Green", color = { 0.45, 1, 0.5 }, x = 3, y = -8.5 },
}
