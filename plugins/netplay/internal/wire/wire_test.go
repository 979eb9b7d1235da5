package wire

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"
)

func samples() []Message {
	values := []Value{{0, 0}, {1, 1}, {2, -1}, {3, 0.5}, {40, 0.1}, {41, -1 << 24}, {5000, math.Inf(1)}}
	commands := []Command{{"mod", "buy", "\x00\xff"}, {}, {"mod", "buy", "\x01\xff"}, {"mod", "say", "ten letters"}, {"mod", "say", "Ten letterS"}}
	entries := Entries{First: 300, List: []Entry{{Tick: 9}, {70000, values, commands}}}
	frames := Frames{After: 10, Last: 20, Sum: 1 << 31, List: []Frame{
		{Tick: 11, Reseated: true, Seats: 0x8001},
		{Tick: 20, Moves: []Move{{Player: 1, Applied: 1, Values: values}, {Player: 2}, {MaxPlayers, 3, nil, commands}}},
	}}
	return []Message{
		&Bye{"full"}, &Hello{Protocol, "v1", []string{"a", ""}, []Mod{{"m", "1.0.0", 1 << 63}}, true, 16, Token{1, 15: 2}, Never},
		&Welcome{2, Token{3}, 4, 5, 6, []byte("save")}, &entries, &frames, &Update{255, 65535, 7, frames},
		&Status{1, 2, 3, true, 50, 40, entries}, &Mismatch{5, []uint32{1, 2}, 3}, &Evidence{1, 2, []byte("save")},
		&Finding{"text"}, &End{9, "failure"},
	}
}

func TestEveryKindRoundTrips(t *testing.T) {
	all := samples()
	if blank(byte(len(all))) != nil {
		t.Error("a kind has no sample")
	}
	for i, m := range samples() {
		data := Encode(m)
		got, err := Decode(data)
		if err != nil || !reflect.DeepEqual(got, all[i]) || data[0] != byte(i) {
			t.Errorf("got %+v, want %+v: %v", got, all[i], err)
		}
		for n := range len(bytes.TrimSuffix(data, []byte("save"))) {
			if _, err := Decode(data[:n]); err == nil {
				t.Errorf("%T is accepted with %d of its %d bytes", m, n, len(data))
			}
		}
	}
}

func TestWhatIsOutOfBoundsIsRefused(t *testing.T) {
	for _, m := range []Message{
		&Hello{Protocol: Protocol, Seat: MaxPlayers + 1},
		&Frames{Last: MaxTicks + 1},
		&Frames{After: 5, Last: 4},
		&Frames{Last: 5, List: []Frame{{Tick: 6}}},
		&Frames{Last: 5, List: []Frame{{Tick: 5}, {Tick: 5}}},
		&Entries{List: []Entry{{Commands: make([]Command, MaxCommands+1)}}},
		&Entries{List: []Entry{{Values: []Value{{0, math.NaN()}}}}},
		&Status{Received: 1, Verified: 2},
		&End{Tick: -1},
	} {
		if _, err := Decode(Encode(m)); err == nil {
			t.Errorf("%+v is accepted", m)
		}
	}
}

func TestACommandLikeAnEarlierOneCostsWhatDiffers(t *testing.T) {
	size := func(n int) int {
		var commands []Command
		for i := range byte(n) {
			commands = append(commands, Command{"a_long_name", []string{"aim", "walk"}[i%2], "fifteen bytes, " + string(i)})
		}
		return len(Encode(&Entries{List: []Entry{{Commands: commands}}}))
	}
	if got := size(8) - size(2); got != 6*4 {
		t.Errorf("six commands that differ in a byte take %d bytes, want 4 each", got)
	}
}

func TestACommandCannotReferToWhatIsNotThere(t *testing.T) {
	data := Encode(&Entries{List: []Entry{{Commands: []Command{{Data: "x"}, {Data: "x"}}}}})
	for name, tail := range map[string][]byte{"a command": {2, 0}, "a byte": {1, 2, 'y'}} {
		if _, err := Decode(append(data[:len(data)-2], tail...)); err == nil {
			t.Errorf("a reference to %s that is missing is accepted", name)
		}
	}
}

func TestAnotherProtocolCanBeTold(t *testing.T) {
	m, err := Decode(append([]byte{1, Protocol + 1}, "any shape"...))
	if err != nil || m.(*Hello).Protocol != Protocol+1 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestLongTextIsCut(t *testing.T) {
	m, err := Decode(Encode(&Bye{"x" + strings.Repeat("é", MaxText)}))
	if err != nil || len(m.(*Bye).Reason) != MaxText-1 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range samples() {
		f.Add(Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data)
		if err != nil {
			return
		}
		encoded := Encode(m)
		again, err := Decode(encoded)
		if err != nil || !reflect.DeepEqual(m, again) {
			t.Errorf("%+v became %+v: %v", m, again, err)
		}
	})
}
