package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// arenaWidth is the characters in the drawing of one arena.
const arenaWidth = 64

func (l *layout) text() string {
	mods := newTable("load order", "version", "path")
	for _, m := range l.Mods {
		mods.add(m.Name, m.Version, m.Path)
	}
	e := l.Engine
	head := fmt.Sprintf("tick %d; %d Hz, numeric %s, rollback %v, simd %s\n", l.Tick, e.TickRate, e.Numeric, e.Rollback, l.SIMD)
	return head + mods.text() + l.entitiesText() + l.defaultsText() + l.dataText() + l.hooksText() + l.arenasText() + l.memoryText()
}

func (l *layout) entitiesText() string {
	t := newTable("entity", "mod", "tier", "partition", "count", "chunks", "systems")
	for _, e := range l.Entities {
		if e.Mod == "tnx" && e.Count == 0 {
			continue
		}
		tier := e.Tier
		if e.Cosmetic {
			tier += ", cosmetic"
		}
		t.add(e.Name, strings.Join(append([]string{e.Mod}, e.PatchedBy...), " + "), tier, e.Partition, thousands(e.Count), fmt.Sprintf("%d × %d", e.Chunks, e.EntitiesPerChunk),
			strings.Trim(fmt.Sprint(e.Systems), "[]"))
	}
	return t.text()
}

func (l *layout) hooksText() string {
	t, listings := newTable("hook", "on", "width", "reason"), ""
	for _, h := range l.Hooks {
		reasons := h.reasons()
		t.add(h.Name, h.Entity, h.Width, reasons[0])
		for _, reason := range reasons[1:] {
			t.add("", "", "", reason)
		}
		if h.Listing != "" {
			listings += fmt.Sprintf("\n%s on %s:\n    %s\n", h.Name, h.Entity, strings.ReplaceAll(strings.TrimSpace(h.Listing), "\n", "\n    "))
		}
	}
	return t.text() + listings
}

// reasons returns at least one line, which may be empty.
func (h hookLayout) reasons() (lines []string) {
	who := "it"
	switch {
	case h.Width == string(schema.WidthWide):
		who = "an entity runs scalar if it"
	case len(h.Obstacles) > 0 && h.Reason == h.Obstacles[0].Reason:
	case h.File != "":
		return []string{h.String() + ": it " + h.Reason}
	default:
		return []string{"it " + h.Reason}
	}
	for _, o := range h.Obstacles {
		lines = append(lines, fmt.Sprintf("%s: %s %s", o.Pos, who, o.Reason))
	}
	if lines == nil {
		return []string{""}
	}
	return lines
}

func (l *layout) arenasText() string {
	p := l.Partitions
	t := newTable("partition", "from column", "to column", "entities")
	for _, partition := range p {
		t.add(partition.Name, thousands(int(partition.Start)), thousands(int(partition.End)), thousands(partition.Entities))
	}
	t.add("physics range", thousands(int(l.Physics.Start)), thousands(int(l.Physics.End)), thousands(p[storage.Dual].Entities+p[storage.Phys].Entities))
	return drawArena("renderable", p[storage.Render], p[storage.Dual]) + drawArena("cached", p[storage.Phys], p[storage.Logic]) + t.text()
}

// drawArena shows an arena whose two partitions grow towards each other.
func drawArena(name string, left, right partitionLayout) string {
	total := int(right.End - left.Start)
	// Round up, so that a partition with any columns can be seen.
	cells := func(p partitionLayout) int { return (int(p.End-p.Start)*arenaWidth + total - 1) / max(total, 1) }
	near := min(cells(left), arenaWidth-min(cells(right), 1))
	far := min(cells(right), arenaWidth-near)
	labels := strings.ToUpper(left.Name) + " →"
	return fmt.Sprintf("\n%s arena, %s\n %s%*s\n[%s%s%s]\n", name, plural(total, "column"),
		labels, arenaWidth-len([]rune(labels)), "← "+strings.ToUpper(right.Name),
		strings.Repeat("█", near), strings.Repeat("·", arenaWidth-near-far), strings.Repeat("▓", far))
}

func (l *layout) memoryText() string {
	t := newTable("tier", "frames", "reserved", "used")
	for _, tier := range l.Memory {
		t.add(tier.Tier, strconv.Itoa(tier.Frames), size(tier.Reserved), size(tier.Used))
	}
	if !l.Engine.Rollback {
		return t.text() + "With rollback off, temporal components are stored as volatile.\n"
	}
	return t.text()
}
