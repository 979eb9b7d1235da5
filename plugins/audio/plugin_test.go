package audio

import (
	"testing"

	"github.com/tnxrun/tnx/framework/state"
)

func TestAOneShotPlaysOnce(t *testing.T) {
	g := start(t, new(Mixer), `
		if tnx.pressed() then play("flat.wav", { volume = 4 }) end
		if tick == 3 then self.s = play("flat.wav") play("flat.wav") end
		if tick == 6 then stop(self.s) end`, nil).step(5)
	g.expect("at first", 2*flat)
	must(t, g.Redo(1))
	g.expect("redone", 2*flat)
	g.press(3)
	g.expect("with a sound that is new", 6*flat)
	must(t, g.Redo(1))
	g.expect("redone again", 6*flat)
	g.step(1).expect("stopped", 5*flat)
}

func TestATickThatFailsPlaysNothing(t *testing.T) {
	g := start(t, new(Mixer), `play("flat.wav") play("flat.wav", { loop = true }) tnx.broken()`, nil)
	g.broken = true
	if g.Step() == nil {
		t.Fatal("the tick did not fail")
	}
	g.expect("failed", 0)
	g.broken = false
	g.step(1).expect("tried again", 2*flat)
}

func TestALoopIsUnbrokenByARedoThatMovesItsStart(t *testing.T) {
	g := start(t, new(Mixer), `
		if not self.s and (tick == 4 or tnx.pressed()) then self.s = play("ramp.wav", { loop = true }) end
		if tick == 6 then stop(self.s) end`, nil).step(5)
	g.expect("at first", ramp(span-1))
	must(t, g.Redo(1))
	g.expect("redone", ramp(2*span-1))
	g.press(2)
	g.expect("moved", ramp(3*span-1))
	g.step(1).expect("stopped", 0)
}

func TestALoopStopsIfItsStartIsUndone(t *testing.T) {
	g := start(t, new(Mixer), `if tick == 2 and not tnx.pressed() then play("flat.wav", { loop = true }) end`, nil)
	g.step(4).expect("at first", flat)
	g.press(2)
	g.expect("undone", 0)
}

func TestALoopCanBeRestarted(t *testing.T) {
	g := start(t, new(Mixer), `stop(self.s) self.s = play("ramp.wav", { loop = true })`, nil)
	g.step(1).expect("at first", ramp(span-1))
	g.step(1).expect("restarted", ramp(span-1))
}

func TestALoopOutlivesItsApp(t *testing.T) {
	const script = `if tick == 1 then self.s = play("ramp.wav", { loop = true }) elseif tick == 3 then stop(self.s) end`
	g := start(t, new(Mixer), script, nil).step(2)
	g.expect("at first", ramp(span-1))
	start(t, new(Mixer), script, g.save()).expect("loaded", ramp(span-1))
	reloaded := start(t, g.mixer, script, g.save())
	reloaded.expect("reloaded", ramp(2*span-1))
	reloaded.step(1).expect("stopped", 0)
}

func TestASaveWithLoopsThatCannotPlay(t *testing.T) {
	g := once(t, `play("flat.wav", { loop = true })`)
	table := g.State("audio.loops", false)
	for i, path := range []string{"game:gone.wav", "gone:flat.wav", "flat.wav"} {
		entry := table.Journal().NewTable()
		entry.Set(state.String("path"), state.String(path))
		table.Set(state.Number(float64(i+1)), entry.Value())
	}
	table.Set(state.String("odd"), state.Bool(true))
	start(t, new(Mixer), "", g.step(1).save()).expect("loaded", flat)
}

func TestPauseAndScenes(t *testing.T) {
	g := start(t, new(Mixer), `
		if tick == 1 then play("flat.wav", { loop = true, volume = 2 }) tnx.spawn("Spark") tnx.pause(true) end
		if tick == 3 then tnx.load_scene("next") end`, nil)
	g.step(2).expect("paused", 3*flat)
	g.step(1).expect("in the next scene", 2*flat)
}

func TestOneChecksum(t *testing.T) {
	const script = `
		if tick % 3 == 0 then tnx.spawn("Spark") end
		if tick % 4 == 0 then stop(self.loop) end
		self.loop = play("tone.wav", { loop = true, pan = math.random() })
		self[tick] = play("flat.wav")
		assert(self[tick] ~= play("flat.wav") and self[tick] ~= self[tick - 1])`
	silent, heard := start(t, nil, script, nil).step(2), start(t, new(Mixer), script, nil).step(2)
	for range 60 { // Enough to run out of loops.
		loaded := start(t, nil, script, heard.save()).step(1)
		heard.step(1).listen(span)
		must(t, heard.Redo(heard.Tick()-1))
		if want := silent.step(1).Checksum(); heard.Checksum() != want || loaded.Checksum() != want {
			t.Fatalf("tick %d: %x when silent, %x when heard and redone, %x when loaded", silent.Tick(), want, heard.Checksum(), loaded.Checksum())
		}
	}
}
