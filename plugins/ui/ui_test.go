package ui

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A player holds some things, in front of a screen that updates after each poll.
type player struct {
	*UI
	held   []press
	at     hud.Point
	now    time.Time
	screen func(*UI)
}

func (p *player) has(s source, name string) bool {
	return slices.Contains(p.held, press{source: s, name: name})
}

func (p *player) Key(name string) bool    { return p.has(fromKey, name) }
func (p *player) Mouse(name string) bool  { return p.has(fromMouse, name) }
func (p *player) Button(name string) bool { return p.has(fromButton, name) }

func (p *player) Stick(name string) float64 {
	if slices.Contains(p.held, press{fromStick, name, true}) {
		return -1
	}
	return 0
}

func sitAt(screen func(*UI)) *player {
	p := &player{UI: New(), screen: screen}
	p.hold()
	return p
}

func (p *player) hold(held ...press) { p.do(Devices{}, held...) }

func (p *player) do(d Devices, held ...press) {
	p.held, p.now = held, p.now.Add(100*time.Millisecond)
	d.Device, d.Pointer, d.Time = p, p.at, p.now
	p.Poll(d)
	p.Begin(640, 360)
	p.screen(p.UI)
	p.End()
}

func (p *player) shows(text string) bool {
	return slices.ContainsFunc(p.Draw(nil), func(item hud.Item) bool { return item.Text == text })
}

func TestASliderFollowsADragOutOfItsBox(t *testing.T) {
	value := 0.0
	p := sitAt(func(u *UI) { u.Slider("Speed", &value, Range{0, 10, 1}) })
	p.at, _ = p.find("Speed", 1)
	p.hold(leftClick)
	middle := value
	p.at = hud.Point{X: 639}
	p.hold(leftClick)
	p.hold()
	p.at = hud.Point{}
	p.hold()
	if middle != 5 || value != 10 {
		t.Errorf("it went to %v and then to %v", middle, value)
	}
}

func TestADragGoesOnThoughTheSlidersLabelChanges(t *testing.T) {
	names, value := []string{"Low", "Medium", "High"}, 0.0
	p := sitAt(func(u *UI) { u.Slider(names[int(value)], &value, Range{0, 2, 1}) })
	p.at, _ = p.find("Low", 1)
	p.hold(leftClick)
	p.hold(leftClick)
	p.at.X = 639
	p.hold(leftClick)
	if value != 2 {
		t.Errorf("it went to %v", value)
	}
}

func TestArrowsMoveTheCaretTheWayThatTheyPoint(t *testing.T) {
	for text, want := range map[string]string{"abc": "ab!c", "אבג": "אב!ג", "कखि": "क!खि"} {
		towardsStart := "left"
		if text == "אבג" {
			towardsStart = "right"
		}
		p := sitAt(func(u *UI) { u.Field("Name", &text, 9) })
		p.hold(press{name: towardsStart})
		p.do(Devices{Text: "!"})
		if text != want {
			t.Errorf("got %q, want %q", text, want)
		}
	}
}

func TestAClickThatLeavesItsButtonIsNone(t *testing.T) {
	p := sitAt(func(u *UI) {
		if u.Button("Erase") || u.Button("Keep") {
			t.Error("a button was pressed")
		}
	})
	p.at, _ = p.find("Erase", 1)
	p.hold(leftClick)
	p.at, _ = p.find("Keep", 1)
	p.hold()
}

func TestAHeldStickRepeatsAndScrollsATallMenu(t *testing.T) {
	p := sitAt(func(u *UI) {
		for i := range 40 {
			u.Button(strconv.Itoa(i))
		}
	})
	for range 25 { // It moves at once, and then in each poll after the fifth.
		p.hold(press{fromStick, "left_y", true})
	}
	if got := p.focused().text; got != "21" || !p.shows(got) || p.shows("0") || p.Filter(p).Stick("left_y") != 0 {
		t.Errorf("the focus is on %s", got)
	}
	p.at = hud.Point{X: 320, Y: 180}
	p.do(Devices{Wheel: 99})
	if !p.shows("0") {
		t.Error("the wheel has not scrolled back")
	}
}

func TestTheFocusStaysOnAButtonThatChangesItsText(t *testing.T) {
	levels, level := []string{"Easy", "Hard", "Cruel"}, 0
	p := sitAt(func(u *UI) {
		u.Button("Play")
		if u.Button(levels[level]) {
			level++
		}
	})
	for _, key := range []string{"down", "enter", "enter"} {
		p.hold(press{name: key})
		p.hold()
	}
	if level != 2 {
		t.Errorf("the level is %d", level)
	}
}

func TestAKeyHeldThroughALoadPressesNothing(t *testing.T) {
	presses := 0
	screen := func(u *UI) {
		if u.Button("Load") {
			presses++
		}
	}
	before, after := sitAt(screen), sitAt(screen)
	before.hold(press{name: "enter"})
	after.Inherit(before.UI)
	after.hold(press{name: "enter"})
	if presses != 1 || after.Filter(after).Key("enter") {
		t.Errorf("it was pressed %d times", presses)
	}
}

func TestRandomInputKeepsValuesInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	items, index, number, text, on, isMenu := []string{"a", "b", "c", "d", "e"}, -1, 2.0, "", false, true
	p := sitAt(func(u *UI) {
		isMenu = isMenu != (random.IntN(60) == 0)
		if isMenu {
			u.Menu("Menu", Place{})
		} else {
			u.Panel("", Place{Width: float64(random.IntN(2) * 600)})
		}
		u.Disabled = random.IntN(30) == 0
		u.Row(2)
		u.Field("Text", &text, 8)
		u.Toggle("On", &on)
		u.Slider("", &number, Range{2, 3, 0.3})
		u.List(items[:5-5*(random.IntN(20)/19)], &index, 2+20*(random.IntN(20)/19))
	})
	choices := append([]press{leftClick, leftClick, leftClick}, slices.DeleteFunc(slices.Clone(presses), func(p press) bool { return moves[p] == noMove })...)
	changes := map[string]bool{}
	for range 1200 {
		if random.IntN(3) == 0 {
			p.at = hud.Point{X: 200 + random.Float64()*240, Y: 100 + random.Float64()*160}
		}
		p.do(Devices{Wheel: float64(random.IntN(3) - 1), Text: []string{"", "", "é", "א\u0301\n"}[random.IntN(4)]}, choices[random.IntN(len(choices))])
		p.Draw(nil)
		if index < -1 || index >= len(items) || number < 2 || number > 3 || len([]rune(text)) > 8 {
			t.Fatalf("got %d, %v and %q", index, number, text)
		}
		changes[strconv.Itoa(index)+strconv.FormatBool(on)+strconv.FormatBool(text == "")+strconv.FormatBool(number == 2)] = true
	}
	if len(changes) < 8 {
		t.Errorf("the input reached only %v", changes)
	}
}

func TestTabWithAClickOnAPanelThatHasNoFields(t *testing.T) {
	name, built := "", false
	p := sitAt(func(u *UI) {
		u.Panel("Chat", Place{Anchor: &hud.Anchor{}})
		u.Field("Say", &name, 9)
		u.Panel("Tools", Place{})
		built = u.Button("Build") || built
	})
	p.at, _ = p.find("Say", 1)
	p.hold(leftClick)
	p.hold()
	// Two pictures come before the next update.
	p.at, _ = p.find("Build", 1)
	p.held = []press{leftClick}
	p.Poll(Devices{Device: p, Pointer: p.at})
	p.hold(leftClick, press{name: "tab"})
	p.hold()
	if !built {
		t.Error("the click was lost")
	}
}

func TestAListCountsOnlyTheTextThatItCanShow(t *testing.T) {
	long := string(make([]byte, 1000))
	for _, c := range []struct {
		items      []string
		rows, want int
	}{{slices.Repeat([]string{long}, 5000), 6, 6000}, {[]string{long, "a"}, 100, 1001}, {make([]string, 500), 100, 100}, {nil, 6, 0}} {
		if got := mostShown(c.items, c.rows); got != c.want {
			t.Errorf("%d items in %d rows count %d bytes, want %d", len(c.items), c.rows, got, c.want)
		}
	}
}
