package particles

// Due returns how many bursts wait for the next tick.
func Due(p *Plugin) int { return len(p.bursts.due) }

// Most is how many can live at once.
const Most = maxParticles
