package ui

import (
	"math"
	"strconv"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A Range is the values of a slider. Step is 0 for any value, and then a key moves it by a twentieth.
type Range struct{ Min, Max, Step float64 }

// Slider adds one, and reports whether the player has moved it.
func (u *UI) Slider(text string, value *float64, r Range) (changed bool) {
	w, old := u.add(slider, text)
	if old.changed {
		*value = old.number
	}
	w.number, w.limits = *value, r
	return old.changed
}

func (w *widget) slide(to float64) {
	r := w.limits
	if r.Step != 0 && to != r.Max {
		to = r.Min + math.Round((to-r.Min)/r.Step)*r.Step
	}
	// Rounding makes three steps of 0.1 come to 0.3, and six of 0.05 go back to 0.
	if span := math.Abs(r.Max - r.Min); span > 0 {
		to, _ = strconv.ParseFloat(strconv.FormatFloat(to, 'f', max(9-int(math.Log10(span)), 0), 64), 64) // It reads what it wrote.
	}
	to = min(max(to, min(r.Min, r.Max)), max(r.Min, r.Max))
	if to == 0 {
		to = 0 // Not -0, which would be written so.
	}
	w.number, w.changed = to, w.changed || to != w.number
}

// valueWidth is the font sizes that a slider's value may take, which is enough for "100%".
const valueWidth = 2.9

// track returns the line along which a slider's knob moves. Its value is written to the right.
func (w *widget) track() hud.Box {
	b, size := w.control(), w.panel.theme.Size
	return hud.Box{X: b.X + 0.8*size, Y: b.Y + b.Height/2 - size/8, Width: max(b.Width-(valueWidth+1.8)*size, 1), Height: size / 4}
}

// describe writes a value from 0 to 1 as a percentage, and any other to about a hundredth of the range.
func (r Range) describe(value float64) string {
	if r.Min == 0 && r.Max == 1 {
		return strconv.FormatFloat(100*value, 'f', 0, 64) + "%"
	}
	const mostPlaces = 6
	places := 0
	for unit := 1.0; places < mostPlaces; places, unit = places+1, unit*10 {
		steps := r.Step * unit
		if r.Step == 0 && math.Abs(r.Max-r.Min)*unit >= 20 || r.Step != 0 && math.Abs(steps-math.Round(steps))+math.Abs(r.Min*unit-math.Round(r.Min*unit)) < 1e-9 {
			break
		}
	}
	return strconv.FormatFloat(value, 'f', places, 64)
}
