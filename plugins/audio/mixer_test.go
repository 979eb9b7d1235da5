package audio

import (
	"bytes"
	"io"
	"math"
	"os"
	"sync"
	"testing"
	"testing/iotest"
)

func once(t *testing.T, calls string) *game {
	t.Helper()
	return start(t, new(Mixer), "if tick == 1 then "+calls+" end", nil).step(1)
}

func TestResamplingKeepsTheTone(t *testing.T) {
	for options, hertz := range map[string]float64{"loop = true": 441, "loop = true, pitch = 1.5": 661.5} {
		for i, frame := range once(t, `play("tone.wav", {`+options+`})`).listen(2 * SampleRate) {
			// Taking the nearest sample would be out by 0.06.
			if want := math.Sin(float64(i)*2*math.Pi*hertz/SampleRate) / 2; math.Abs(float64(frame[0])-want) > 0.005 {
				t.Fatalf("%s: frame %d is %v, want %v", options, i, frame[0], want)
			}
		}
	}
}

func TestLevels(t *testing.T) {
	for calls, want := range map[string][2]float32{
		`play("flat.wav")`:                       {flat, flat},
		`play("flat.wav", { volume = 0.25 })`:    {flat / 4, flat / 4},
		`play("flat.wav", { pan = -1 })`:         {flat, 0},
		`play("flat.wav", { pan = 0.5 })`:        {flat / 2, flat},
		`play("flat.wav") play("game:flat.wav")`: {2 * flat, 2 * flat},
		`play("left.wav")`:                       {0.75 / 4, 0.25 / 4},
		`stop(play("flat.wav")) stop(nil)`:       {},
	} {
		if out := once(t, calls).listen(9601); out[0] != want || out[9599] != want || out[9600] != [2]float32{} {
			t.Errorf("%s: got %v to %v and then %v, want %v and then silence", calls, out[0], out[9599], out[9600], want)
		}
	}
}

func TestAStopFades(t *testing.T) {
	for _, loop := range []string{"true", "false"} {
		g := start(t, new(Mixer), `if tick == 1 then self.s = play("flat.wav", { loop = `+loop+` }) else stop(self.s) end`, nil)
		g.step(1).expect("playing", flat)
		last := float32(flat)
		for i, frame := range g.step(1).listen(span) {
			if frame[0] > last || last-frame[0] > flat/100 || i > 250 && frame[0] != 0 {
				t.Fatalf("loop = %s: frame %d goes from %v to %v", loop, i, last, frame[0])
			}
			last = frame[0]
		}
	}
}

func TestAFloodIsBounded(t *testing.T) {
	once(t, `for i = 1, 10000 do play("flat.wav") end`).expect("one-shots", maxShots*flat)
	once(t, `for i = 1, 10000 do play("flat.wav", { loop = true }) end`).expect("loops", maxLoops*flat)

	peak, clipped := float32(0), 0
	for _, frame := range once(t, `for i = 1, 10000 do play("tone.wav", { volume = 16 }) end`).listen(9600) {
		peak = max(peak, frame[0], -frame[0])
		if frame[0] > 0.99 {
			clipped++
		}
	}
	if peak != 1 || clipped > 960 {
		t.Errorf("the peak is %v, and %d frames are at full scale", peak, clipped)
	}
}

func TestTheOldestOneShotIsStolen(t *testing.T) {
	g := start(t, new(Mixer), `
		if tick == 1 then play("flat.wav", { loop = true }) play("flat.wav", { volume = 8 }) end
		play("flat.wav", { volume = 0 })`, nil)
	g.step(maxShots-1).expect("full", 9*flat)
	g.step(1).expect("one more", flat)
	g.step(200)
	if len(g.mixer.voices) > 2*maxShots+1 {
		t.Errorf("%d voices wait for a device that does not read", len(g.mixer.voices))
	}
}

func TestPauseHoldsThePosition(t *testing.T) {
	g := once(t, `play("ramp.wav")`)
	g.mixer.Pause(true)
	g.listen(100 * span)
	g.expect("paused", 0)
	g.mixer.Pause(false)
	g.expect("resumed", ramp(2*blockFrames+span-1)) // The fade took two blocks.
}

func TestReadsOfAnySize(t *testing.T) {
	whole, pieces := make([]byte, 3001), make([]byte, 3001)
	_, err := io.ReadFull(once(t, `play("tone.wav")`).mixer, whole)
	must(t, err)
	_, err = io.ReadFull(iotest.OneByteReader(once(t, `play("tone.wav")`).mixer), pieces)
	must(t, err)
	if !bytes.Equal(whole, pieces) {
		t.Error("the stream depends on how it is read")
	}
}

func TestADeviceReadsWhileTheGameRuns(t *testing.T) {
	g := start(t, new(Mixer), `stop(self.s) self.s = play("flat.wav", { loop = true }) play("ramp.wav", { volume = 0 })`, nil)
	var device sync.WaitGroup
	device.Go(func() { _, _ = io.CopyN(io.Discard, g.mixer, 1<<20) })
	g.step(300)
	device.Wait()
	g.expect("at the end", flat)
}

// The file is from: sox -r 22050 -n -c 2 tone.ogg synth 0.2 sine 441 vol 0.5
func TestOggVorbis(t *testing.T) {
	data, err := os.ReadFile("testdata/tone.ogg")
	must(t, err)
	c, _, err := decode(data)
	must(t, err)
	g := &game{t: t, mixer: new(Mixer)}
	g.mixer.playOneShots([]sound{{cue: cue{knobs: [knobCount]float64{1, 1}}, clip: c}}, nil, nil)
	for i, frame := range g.listen(9000) {
		if want := math.Sin(float64(i)*2*math.Pi*441/SampleRate) / 2; math.Abs(float64(frame[1])-want) > 0.08 {
			t.Fatalf("frame %d is %v, want %v", i, frame[1], want)
		}
	}
}
