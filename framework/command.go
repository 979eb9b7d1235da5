package framework

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// The limits of a command.
const (
	// MaxCommandSize bounds the bytes of its Mod, Name and Data together.
	MaxCommandSize = 1000
	// MaxCommandArgs bounds its arguments.
	MaxCommandArgs = 32
)

// A Command is something that a player asks of the game, once. It runs in the same tick and order on every peer.
type Command struct {
	Player Player
	// Mod names the mod or the plugin that it is for.
	Mod, Name string
	// Data has the arguments, as NewCommand encodes them.
	Data string
}

// countKey has the number of arguments in their table, since any may be nil.
var countKey = state.Bool(true)

// NewCommand returns a command with no Player. Its arguments are plain values, entities of the
// simulation, and tables of those, which must all be of one journal.
func NewCommand(mod, name string, args ...state.Value) (Command, error) {
	journal := new(state.Journal)
	for _, arg := range args {
		if t := arg.Table(); t != nil {
			journal = t.Journal()
		}
	}
	list := journal.NewList(len(args), func(i int) state.Value { return args[i] })
	list.Set(countKey, state.Number(float64(len(args))))
	var data commandBuffer
	if err := list.WriteCanonical(&data); err != nil {
		return Command{}, err
	}
	c := Command{Mod: mod, Name: name, Data: data.String()}
	return c, c.Check()
}

var errCommandSize = diag.Errorf(diag.Pos{}, "a command may have at most %d bytes", MaxCommandSize).
	WithHint("send what the player chose, and let on_command work out the rest")

// A commandBuffer refuses to outgrow a command.
type commandBuffer struct{ bytes.Buffer }

func (b *commandBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > MaxCommandSize {
		return 0, new(*errCommandSize)
	}
	return b.Buffer.Write(p)
}

// Check returns what is wrong with a command that has come from outside, apart from its Player.
func (c Command) Check() error {
	_, err := c.Args(new(state.Journal))
	return err
}

// Args returns the arguments, with new tables of a journal.
func (c Command) Args(j *state.Journal) ([]state.Value, error) {
	list, err := c.decode(j, func(h storage.Handle) storage.Handle { return h })
	if err != nil {
		return nil, err
	}
	args := make([]state.Value, int(list.Get(countKey).Number()))
	for i := range args {
		args[i] = list.Get(state.Number(float64(i + 1)))
	}
	return args, nil
}

// decode returns the table of arguments, having put each entity in it through a function.
func (c Command) decode(j *state.Journal, rename func(storage.Handle) storage.Handle) (*state.Table, error) {
	if len(c.Mod)+len(c.Name)+len(c.Data) > MaxCommandSize {
		return nil, new(*errCommandSize)
	}
	list, err := j.DecodeCanonical([]byte(c.Data))
	if err != nil {
		return nil, errors.New("the arguments of a command are malformed")
	}
	if n := list.Get(countKey).Number(); !(n >= 0 && n <= MaxCommandArgs) {
		return nil, fmt.Errorf("a command may have at most %d arguments", MaxCommandArgs)
	}
	seen := map[*state.Table]bool{list: true}
	for queue := []*state.Table{list}; len(queue) > 0; queue = queue[1:] {
		var entries [][2]state.Value
		for key, value := range queue[0].All() {
			entries = append(entries, [2]state.Value{key, value})
			queue[0].Set(key, state.Value{})
		}
		for _, entry := range entries {
			for i, v := range entry {
				switch t := v.Table(); {
				case math.IsNaN(v.Number()) || math.IsInf(v.Number(), 0):
					return nil, errors.New("a command cannot have a number that is NaN or infinite")
				case v.Kind() == state.KindEntity && v.Entity().Cosmetic():
					return nil, errors.New("a command cannot have a cosmetic entity, which other peers do not have")
				case v.Kind() == state.KindEntity:
					entry[i] = state.Entity(rename(v.Entity()))
				case t != nil && !seen[t]:
					seen[t], queue = true, append(queue, t)
				}
			}
			queue[0].Set(entry[0], entry[1])
		}
	}
	return list, nil
}

// SetCommands gives a tick its commands, in the order that they are to run, in place of any that it had.
// Those of a player who has no seat then are passed over. It is input, and can be late as SetInput's can.
func (a *App) SetCommands(tick storage.Tick, commands []Command) error {
	if err := a.checkInputTick(tick); err != nil {
		return err
	}
	var logged []format.Command
	for _, c := range commands {
		if err := c.Check(); err != nil {
			return err
		}
		logged = append(logged, format.Command{Player: int(c.Player), Mod: c.Mod, Name: c.Name, Data: c.Data})
	}
	if a.inputs.SetCommands(tick, logged) {
		a.history.Invalidate(tick)
	}
	return nil
}

// Commands returns those that a tick has been given.
func (a *App) Commands(tick storage.Tick) []Command { return commandsOf(a.inputs.Commands(tick)) }

func commandsOf(logged []format.Command) (commands []Command) {
	for _, c := range logged {
		commands = append(commands, Command{Player(c.Player), c.Mod, c.Name, c.Data})
	}
	return commands
}

// OnCommand adds a function to call for each command, at the start of its tick and after the joins.
func (r *Registry) OnCommand(f func(Command) error) { register(r, &r.onCommand, f) }

func (a *App) runCommands() error {
	for _, c := range a.Commands(a.Tick()) {
		if !a.Seats().Has(c.Player) {
			continue
		}
		if err := world.Notify(a.registry.onCommand, c); err != nil {
			return err
		}
	}
	return nil
}
