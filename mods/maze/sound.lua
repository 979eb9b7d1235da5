-- Plays an effect of the simulation, unless that is only the battle behind the title.
return function(path, volume)
  if tnx.state.mode ~= "title" then tnx.sound.play(path, { volume = volume, pitch = 0.92 + 0.16 * math.random() }) end
end
