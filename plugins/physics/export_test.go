package physics

// Awake returns how many bodies the next step starts with: those that are neither asleep nor fixed.
func (p *Plugin) Awake() int { return len(p.w.awake.list) }

// Reused returns how many times a body has taken its outcome from an earlier run of a tick.
func (p *Plugin) Reused() int { return p.w.memo.reused }
