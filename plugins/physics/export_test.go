package physics

// Awake returns how many bodies the next step starts with: those that are neither asleep nor fixed.
func (p *Plugin) Awake() int { return len(p.w.awake.list) }
