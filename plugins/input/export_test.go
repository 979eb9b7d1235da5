package input

func (p *Plugin) Actions() []action { return p.actions }
