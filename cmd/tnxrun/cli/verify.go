package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework"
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

// A verifier runs three worlds on the same input: one plainly, one that keeps
// rewinding, and one whose wide hooks are interpreted.
type verifier struct {
	*runner
	mods                   []string
	plain, rewound, scalar world
	// checksums has the plain world's, by tick.
	checksums []uint64
	result    verifyResult
}

func (r *runner) verify(mods []string) error {
	if !r.limited {
		r.ticks = defaultVerifyTicks
	}
	r.set = append(r.set, "rollback=true")
	return r.withWorld(mods, func(plain world) (_ result, err error) {
		v := &verifier{runner: r, mods: mods, plain: plain}
		if v.rewound, err = v.shadow(0); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, v.rewound.Close()) }()
		var interpreted []string
		if r.exhaustive {
			interpreted = []string{"width=scalar"}
		}
		if v.scalar, err = v.shadow(auditedEntities, interpreted...); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, v.scalar.Close()) }()
		return &v.result, v.run()
	})
}

// shadow loads the mods again, into a world that logs nothing.
func (v *verifier) shadow(audit int, set ...string) (world, error) {
	quiet := *v.runner
	quiet.log, quiet.audit, quiet.set = zerolog.Nop(), audit, slices.Concat(v.set, set)
	return quiet.newWorld(v.mods)
}

// advance runs a world's next tick, which may be tick 0.
func advance(w world) error {
	if w.Tick() < 0 {
		return w.Start()
	}
	return w.Step()
}

func (v *verifier) run() error {
	pace, finish := v.pace()
	defer finish()
	players := newMonkey(v.plain.App)
	for tick := storage.Tick(0); int(tick) <= v.ticks; tick++ {
		if err := players.play(tick, v.plain.App, v.rewound.App, v.scalar.App); err != nil {
			return err
		}
		if err := advance(v.plain); err != nil {
			return err
		}
		v.checksums = append(v.checksums, v.plain.Checksum())
		v.result.Ticks, v.result.Checksum = int64(tick), fmt.Sprintf("%016x", v.checksums[tick])
		if err := v.follow(v.rewound, againstRerun); err != nil {
			return err
		}
		if err := v.follow(v.scalar, againstScalar); err != nil {
			return err
		}
		if err := v.redo(tick); err != nil {
			return err
		}
		for _, h := range v.plain.scripts.Hooks() {
			v.result.Sampled = v.result.Sampled || h.Wide && !v.exhaustive && v.plain.Type(h.Entity).Len() >= auditedEntities
		}
		if pace.AfterTick != nil && tick > 0 {
			pace.AfterTick()
		}
	}
	return nil
}

// redo checks each redone tick as it ends, so that it can name the first that differs.
func (v *verifier) redo(present storage.Tick) error {
	from, _ := v.rewound.Window()
	if present%deepRedoEvery != 0 {
		from = max(from, present-shallowRedo)
	}
	err := v.rewound.Rewind(from)
	for err == nil && v.rewound.Tick() < present {
		v.result.Redone++
		err = v.follow(v.rewound, againstRedo)
	}
	return err
}

// follow runs a world's next tick, which must end as the plain world's did.
func (v *verifier) follow(w world, against comparison) error {
	tick := w.Tick() + 1
	failure := advance(w)
	if failure == nil && w.Checksum() == v.checksums[tick] {
		return nil
	}
	var difference *framework.Difference
	if failure == nil {
		if err := v.plain.Rewind(tick); err != nil {
			return err
		}
		difference = v.plain.Compare(w.App)
	}
	return errors.Join(v.report(tick, against, difference), failure)
}

func (res *verifyResult) text() string {
	if !res.OK {
		return ""
	}
	text := fmt.Sprintf("ok: %s, and %s redone, gave one checksum wide and scalar: %s\n",
		plural(int(res.Ticks), "tick"), thousands(res.Redone), res.Checksum)
	if res.Sampled {
		text += fmt.Sprintf("Each wide hook was checked on about %s entities a tick, in turn; --exhaustive checks them all.\n", thousands(auditedEntities))
	}
	return text
}
