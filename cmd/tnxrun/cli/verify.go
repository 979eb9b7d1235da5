package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

const (
	defaultVerifyTicks = 600
	// auditedEntities keeps a large world quick to verify. A smaller one is interpreted whole.
	auditedEntities = 4096
	// Every tick is redone with the one before it, and now and then the whole window is.
	shallowRedo, deepRedoEvery = 2, 16
)

type verifyResult struct {
	outcome
	Ticks    int64     `json:"ticks"`
	Redone   int       `json:"redone_ticks"`
	Checksum string    `json:"checksum"`
	Mismatch *mismatch `json:"mismatch,omitempty"`
	// Sampled is set if some hook had too many entities to interpret them all in every tick.
	Sampled bool `json:"sampled"`
}

func (f *flags) addVerifyFlags(c *cobra.Command) {
	c.Flags().Var(decimal(&f.ticks), "ticks", fmt.Sprintf("verify `N` ticks (default %d)", defaultVerifyTicks))
	c.Flags().BoolVar(&f.exhaustive, "exhaustive", false, "interpret every entity in every tick, however many there are")
}

// A verifier runs several worlds on the same input: one plainly, and followers that must end each tick as it does.
type verifier struct {
	*runner
	mods  []string
	plain world
	// The first follower keeps rewinding.
	followers []follower
	// hashes has the plain world's, by tick, and checksums those of the few ticks at which all state is compared.
	hashes    []uint64
	checksums map[storage.Tick]uint64
	// commands has what its client scripts have sent.
	commands map[storage.Tick][]framework.Command
	result   verifyResult
}

type follower struct {
	world
	against comparison
}

func (r *runner) verify(mods []string) error {
	if !r.limited {
		r.ticks = defaultVerifyTicks
	}
	r.set, r.hashTicks = append(r.set, "rollback=true"), true
	return r.withWorld(mods, func(plain world) (_ result, err error) {
		v := &verifier{runner: r, mods: mods, plain: plain, checksums: map[storage.Tick]uint64{}, commands: map[storage.Tick][]framework.Command{}}
		defer func() {
			for _, f := range v.followers {
				err = errors.Join(err, f.Close())
			}
		}()
		if err := v.addFollowers(); err != nil {
			return nil, err
		}
		return &v.result, v.run()
	})
}

func (v *verifier) addFollowers() error {
	comparisons := []comparison{againstRerun, againstInterpreter}
	if slices.ContainsFunc(v.plain.scripts.Hooks(), func(h scripting.Hook) bool { return h.Wide }) {
		comparisons = append(comparisons, againstScalar)
	}
	for _, against := range comparisons {
		w, err := v.newFollowerWorld(against)
		if err != nil {
			return err
		}
		v.followers = append(v.followers, follower{w, against})
	}
	return nil
}

// newFollowerWorld loads the mods again, into a world that logs nothing.
func (v *verifier) newFollowerWorld(against comparison) (world, error) {
	quiet := *v.runner
	quiet.log, quiet.scalarOnly = zerolog.Nop(), against == againstScalar
	if against == againstInterpreter {
		quiet.audit = auditedEntities
		if v.exhaustive {
			quiet.set = append(slices.Clone(v.set), "width=scalar")
		}
	}
	w, err := quiet.newWorld(v.mods)
	if err == nil { // It is given the plain world's commands, and must agree with it though no client script runs.
		w.Peer().ClientDue = func(time.Duration) bool { return false }
	}
	return w, err
}

// advance runs a world's next tick, which may be tick 0.
func advance(w world) error {
	if w.Tick() < 0 {
		return w.Start()
	}
	return w.Step()
}

// repeat is advance for a tick that the plain world has run, with the same commands.
func (v *verifier) repeat(w world) error {
	if sent := v.commands[w.Tick()+1]; sent != nil {
		if err := w.SetCommands(w.Tick()+1, sent); err != nil {
			return err
		}
	}
	return advance(w)
}

func (v *verifier) run() error {
	pace, finish := v.pace()
	defer finish()
	players, apps := newMonkey(v.plain), []*framework.App{v.plain.App}
	for _, f := range v.followers {
		apps = append(apps, f.App)
	}
	for tick := storage.Tick(0); int(tick) <= v.ticks; tick++ {
		if err := players.play(tick, apps...); err != nil {
			return err
		}
		if err := advance(v.plain); err != nil {
			v.noteChecksum()
			return err
		}
		v.hashes, v.result.Ticks = append(v.hashes, v.plain.TickHash()), int64(tick)
		// The hash of a tick would miss state that a rewind had left wrong, and that nothing used.
		if bits.OnesCount64(uint64(tick)) == 1 || int(tick) == v.ticks {
			v.checksums[tick] = v.noteChecksum()
		}
		if sent := v.plain.Commands(tick); len(sent) > 0 {
			v.commands[tick] = sent
		}
		for _, f := range v.followers {
			if err := v.follow(f.world, f.against); err != nil {
				return err
			}
		}
		if err := v.redo(tick); err != nil {
			return err
		}
		for _, h := range v.plain.scripts.Hooks() {
			v.result.Sampled = v.result.Sampled || h.Compiled && !v.exhaustive && v.plain.Type(h.Entity).Len() >= auditedEntities
		}
		if pace.AfterTick != nil && tick > 0 {
			pace.AfterTick()
		}
	}
	return nil
}

// noteChecksum puts in the result that of the plain world's last tick, if it has had one.
func (v *verifier) noteChecksum() uint64 {
	if v.plain.Tick() < 0 {
		return 0
	}
	sum := v.plain.Checksum()
	v.result.Checksum = fmt.Sprintf("%016x", sum)
	return sum
}

// redo checks each redone tick as it ends, so that it can name the first that differs.
func (v *verifier) redo(present storage.Tick) error {
	rewound := v.followers[0].world
	from, _ := rewound.Window()
	if present%deepRedoEvery != 0 {
		from = max(from, present-shallowRedo)
	}
	err := rewound.Rewind(from)
	for err == nil && rewound.Tick() < present {
		v.result.Redone++
		err = v.follow(rewound, againstRedo)
	}
	return err
}

// follow runs a world's next tick, which must end as the plain world's did.
func (v *verifier) follow(w world, against comparison) error {
	tick := w.Tick() + 1
	failure := v.repeat(w)
	sum, whole := v.checksums[tick]
	if failure == nil && w.TickHash() == v.hashes[tick] && (!whole || w.Checksum() == sum) {
		return nil
	}
	v.noteChecksum()
	var difference *framework.Difference
	if failure == nil {
		if err := v.plain.Rewind(tick); err != nil {
			return err
		}
		difference = cmp.Or(v.plain.Compare(w.App), &framework.Difference{
			What: "the hash of the tick", Ours: fmt.Sprintf("%016x", v.hashes[tick]), Theirs: fmt.Sprintf("%016x", w.TickHash()),
		})
	}
	return errors.Join(v.report(tick, against, difference), failure)
}

func (res *verifyResult) text() string {
	if !res.OK {
		return ""
	}
	text := fmt.Sprintf("ok: %s, and %s redone, gave one checksum wide, scalar and interpreted: %s\n",
		plural(int(res.Ticks), "tick"), thousands(res.Redone), res.Checksum)
	if res.Sampled {
		text += fmt.Sprintf("Each tick hook was interpreted on about %s entities a tick, in turn; --exhaustive interprets them all.\n", thousands(auditedEntities))
	}
	return text
}
