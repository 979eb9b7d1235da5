package window

import (
	"image/color"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/plugins/inspector"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// The window's own text has one size, whatever the game's virtual pixels are.
const fontSize, rowHeight, padding, panelWidth = 13, 17, 10, 270

var (
	backdrop, faultColor    = color.NRGBA{0x0c, 0x0e, 0x14, 0xd8}, color.NRGBA{0x50, 0x0c, 0x14, 0xf0}
	bright, dim             = color.NRGBA{0xff, 0xff, 0xff, 0xff}, color.NRGBA{0xb0, 0xb8, 0xc8, 0xff}
	heading                 = color.NRGBA{0xff, 0xc8, 0x60, 0xff}
	underBudget, overBudget = color.NRGBA{0x30, 0x80, 0xe0, 0x90}, color.NRGBA{0xe0, 0x30, 0x30, 0xb0}
)

var keyHelp = inspector.Section{Title: "Keys", Rows: []inspector.Row{
	{Name: "hold or resume", Value: "F2"}, {Name: "a tick back, forward", Value: "F3, F4"}, {Name: "inspect an entity", Value: "click"},
}}

// panels lays out the inspector's report: the world on the left, and the entity on the right.
func panels(report *inspector.Report, width, height float64) hud.List {
	help := keyHelp
	if report.Online { // Only the click is left.
		help.Rows = help.Rows[len(help.Rows)-1:]
	}
	list := appendPanel(nil, slices.Concat(report.World, []inspector.Section{help}), 0, panelWidth, height)
	return appendPanel(list, report.Entity, width-panelWidth, -panelWidth, height)
}

// appendPanel lays sections out in a column at x. At the bottom it starts another, step further along.
func appendPanel(list hud.List, sections []inspector.Section, x, step, height float64) hud.List {
	var y float64
	background := -1
	line := func() {
		if background >= 0 && y+2*rowHeight > height {
			x, background = x+step, -1
		}
		y += rowHeight
		if background < 0 {
			y, background, list = padding, len(list), append(list, hud.Item{X: x, Width: panelWidth, Color: backdrop})
		}
		list[background].Height = y + rowHeight + padding
	}
	for i, section := range sections {
		y += float64(min(i, 1)) * padding / 2
		line()
		list = append(list, hud.Text(section.Title, fontSize, heading).At(x+padding, y, hud.Anchor{}))
		for _, row := range section.Rows {
			line()
			bar := hud.Item{X: x + padding/2, Y: y, Width: (panelWidth - padding) * min(row.Share, 1), Height: rowHeight - 1, Color: underBudget}
			if row.Share > 1 {
				bar.Color = overBudget
			}
			list = append(list, bar, hud.Text(row.Name, fontSize, dim).At(x+padding, y, hud.Anchor{}),
				hud.Text(row.Value, fontSize, bright).At(x+panelWidth-padding, y, hud.Anchor{X: 1}))
		}
	}
	return list
}

// banner lays a notice along the bottom.
func banner(n *notice, width, height float64) hud.List {
	const size, mostLines, meanLetter = 15, 16, 0.52
	var lines []string
	for line := range strings.Lines(n.text) {
		if strings.Trim(line, " |^\n") == "" {
			continue // A caret cannot line up in this font.
		}
		for part := range slices.Chunk([]rune(strings.TrimRight(line, "\n")), max(int((width-2*padding)/(size*meanLetter)), 1)) {
			lines = append(lines, string(part))
		}
	}
	text := hud.Text(strings.Join(lines[:min(len(lines), mostLines)], "\n"), size, bright).At(padding, height-padding, hud.Anchor{Y: 1})
	background := hud.Item{Y: text.Y - padding, Width: width, Height: text.Height + 2*padding, Color: backdrop}
	if n.until.IsZero() {
		background.Color = faultColor
	}
	return hud.List{background, text}
}
