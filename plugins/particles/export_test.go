package particles

// Due returns how many bursts wait for the next tick.
func Due(p *Plugin) int { return len(p.bursts.due) }
