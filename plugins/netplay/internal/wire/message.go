// Package wire has the messages of a session, and their bytes.
//
// A message is a byte for its kind, and then its fields in order. Each type lists its fields once, in a method
// that both writes and reads them, so that the two cannot disagree. Decoding checks every length and
// count before it allocates. What a value means, such as whether a control is in range, is left to the session.
package wire

import "github.com/tnxrun/tnx/storage"

// Protocol changes whenever the messages do. Hello starts with it, and Bye never changes.
const Protocol = 1

// The limits of a message.
const (
	// MaxPlayers is the highest seat.
	MaxPlayers = 16
	// MaxCommands bounds those of one player in one tick.
	MaxCommands = 8
	// MaxTicks bounds those of one Frames, and the hashes of one Mismatch.
	MaxTicks = 4096
	// MaxText bounds the bytes of any string.
	MaxText = 4096
	// maxSize bounds a message that holds no save.
	maxSize = 1 << 20
)

// A Message is a pointer to one of the types below.
type Message interface {
	kind() byte
	fields(*codec)
}

// A Token lets a joiner whose link has broken prove that it is the same one.
type Token [16]byte

// Hello asks to join.
type Hello struct {
	Protocol int
	Engine   string
	Plugins  []string
	Mods     []Mod
	Spectate bool
	// Seat is the one that is wanted, or 0 for any.
	Seat int
	// Token is zero unless the joiner is coming back.
	Token Token
	// LastTick is the last that the joiner wants.
	LastTick storage.Tick
}

// A Mod is framework.Fingerprint.
type Mod struct {
	Name, Version string
	Hash          uint64
}

// Welcome gives a joiner the world to go on from.
type Welcome struct {
	// Seat is 0 for a spectator.
	Seat  int
	Token Token
	// Applied is how many of the joiner's entries have taken effect.
	Applied int
	// Checksum is the world's, and Sum is as in Frames.
	Checksum uint64
	Sum      uint32
	Save     []byte
}

// A Value is one control, by its place among those that are declared.
type Value struct {
	Control int
	Value   float64
}

// A Command is framework.Command, without its player.
type Command struct{ Mod, Name, Data string }

// An Entry is what a player asks for: its input from a tick on, and commands for that tick.
type Entry struct {
	Tick storage.Tick
	// Values has the controls that are not at rest.
	Values   []Value
	Commands []Command
}

// Entries is a run of a joiner's entries, which are numbered from 0.
type Entries struct {
	First int
	List  []Entry
}

// A Frame is what is new in one confirmed tick.
type Frame struct {
	Tick storage.Tick
	// Seats has a bit for each player who is seated. It is given only if Reseated is set.
	Reseated bool
	Seats    uint16
	Moves    []Move
}

// A Move is one player's part of a frame.
type Move struct {
	Player int
	// Applied is how many of the player's entries the tick has used up.
	Applied int
	// Values has the controls that have changed.
	Values   []Value
	Commands []Command
}

// Frames confirms the ticks that follow After, up to Last.
type Frames struct {
	After, Last storage.Tick
	// Sum adds up the hashes of all the ticks to Last.
	Sum uint32
	// List leaves out the ticks in which nothing is new.
	List []Frame
}

// An Update is the host's datagram.
type Update struct {
	Serial byte
	// Echo is the last Status's Stamp plus the milliseconds since that arrived, or 0 if none has.
	Echo uint16
	// Received is how many of the joiner's entries the host has.
	Received int
	Frames
}

// A Status is a joiner's datagram.
type Status struct {
	Serial byte
	// Stamp is the joiner's clock, and RoundTrip its estimate, in milliseconds.
	Stamp, RoundTrip uint16
	// Ready says that it has caught up, and can be seated.
	Ready bool
	// Received is the last tick that it has the frame of, and Verified the last whose hash it has matched.
	Received, Verified storage.Tick
	Entries
}

// Mismatch says that a sum of hashes has differed.
type Mismatch struct {
	// Hashes are those of the ticks that follow After.
	After  storage.Tick
	Hashes []uint32
	// Oldest is the first tick that the joiner can return to.
	Oldest storage.Tick
}

// Evidence answers a Mismatch. A Welcome follows it.
type Evidence struct {
	// First is the first tick that differed, and Tick the one that is saved.
	First, Tick storage.Tick
	Save        []byte
}

// A Finding tells the host what the joiner made of the Evidence.
type Finding struct{ Text string }

// End says that the host will confirm no tick after this one.
type End struct {
	Tick storage.Tick
	// Failure is the host's error, if it had one.
	Failure string
}

// Bye is the last message of a link. A reason means that the joiner is refused or dropped.
type Bye struct{ Reason string }

func blank(kind byte) Message {
	all := [...]func() Message{
		alloc[Bye], alloc[Hello], alloc[Welcome], alloc[Entries], alloc[Frames], alloc[Update],
		alloc[Status], alloc[Mismatch], alloc[Evidence], alloc[Finding], alloc[End],
	}
	if int(kind) >= len(all) {
		return nil
	}
	return all[kind]()
}

func alloc[T any]() Message { return any(new(T)).(Message) }

func (*Bye) kind() byte      { return 0 }
func (*Hello) kind() byte    { return 1 }
func (*Welcome) kind() byte  { return 2 }
func (*Entries) kind() byte  { return 3 }
func (*Frames) kind() byte   { return 4 }
func (*Update) kind() byte   { return 5 }
func (*Status) kind() byte   { return 6 }
func (*Mismatch) kind() byte { return 7 }
func (*Evidence) kind() byte { return 8 }
func (*Finding) kind() byte  { return 9 }
func (*End) kind() byte      { return 10 }
