package ui

import "github.com/tnxrun/tnx/plugins/render/hud"

// A bar is the scrollbar of a view that is shorter than its content.
type bar struct {
	track                 hud.Box
	view, content, scroll float64
}

func (b bar) most() float64                { return max(b.content-b.view, 0) }
func (b bar) clamp(scroll float64) float64 { return min(max(scroll, 0), b.most()) }

// grabs allows for a bar that is too thin to hit.
func (b bar) grabs(at hud.Point) bool {
	t := b.track
	return b.most() > 0 && hud.Box{X: t.X - t.Width, Y: t.Y, Width: 3 * t.Width, Height: t.Height}.Contains(at)
}

func (b bar) thumb() hud.Box {
	t := b.track
	t.Height = min(max(t.Height*b.view/b.content, 4*t.Width), t.Height)
	t.Y += (b.track.Height - t.Height) * b.scroll / b.most()
	return t
}

// scrollAt returns the scroll that puts the middle of the thumb at a height.
func (b bar) scrollAt(y float64) float64 {
	if b.most() == 0 {
		return 0
	}
	thumb := b.thumb().Height
	return b.clamp(b.most() * (y - b.track.Y - thumb/2) / max(b.track.Height-thumb, 1))
}
