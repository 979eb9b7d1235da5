package ui

import "github.com/tnxrun/tnx/plugins/input"

// Filter returns a device as the game may see it, without what the widgets have taken.
func (u *UI) Filter(d input.Device) input.Device { return filtered{d, &u.gate} }

type filtered struct {
	device input.Device
	gate   *gate
}

func (f filtered) hides(p press) bool {
	f.gate.mutex.Lock()
	defer f.gate.mutex.Unlock()
	taken, held := f.gate.held[p]
	return taken || !held && f.gate.claim.takes(p, f.gate.pointer)
}

func (f filtered) Key(name string) bool {
	return f.device.Key(name) && !f.hides(press{source: fromKey, name: name})
}

func (f filtered) Mouse(name string) bool {
	return f.device.Mouse(name) && !f.hides(press{source: fromMouse, name: name})
}

func (f filtered) Button(name string) bool {
	return f.device.Button(name) && !f.hides(press{source: fromButton, name: name})
}

func (f filtered) Stick(name string) float64 {
	if tilt := f.device.Stick(name); tilt != 0 && !f.hides(press{fromStick, name, tilt < 0}) {
		return tilt
	}
	return 0
}
