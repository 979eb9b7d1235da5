package cli

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/plugins/slots"
)

// localFiles is what the worlds of one run, or of one test, share. With the zero value each has
// its own, in memory, and none can load a slot.
type localFiles struct {
	preferences *preferences.Store
	slots       *slots.Store
	// successor, unless it is nil, takes the world that a script has loaded from a slot.
	successor *world
}

func newLocalFiles(dir string) localFiles {
	return localFiles{&preferences.Store{Dir: dir}, &slots.Store{Dir: dir}, &world{}}
}

// openLocalFiles settles where the player's own files are kept. A replay must neither change nor depend on them.
func (r *runner) openLocalFiles() {
	if r.replay == "" {
		r.local = newLocalFiles(r.profile)
	}
}

func (r *runner) newSlots(mods []string) *slots.Plugin {
	p := &slots.Plugin{Store: r.local.slots, Joined: r.joining}
	if r.local.successor != nil {
		p.Load = func(save *framework.Save, acceptLoss bool) error {
			loader := *r
			loader.seed, loader.acceptLoss = 0, r.acceptLoss || acceptLoss // The seed is the slot's.
			next, err := loader.worldFrom(mods, save)
			if err == nil {
				*r.local.successor = next
			}
			return err
		}
	}
	return p
}

// hasSuccessor reports whether a script has loaded a slot, and that world has yet to take over.
func (l localFiles) hasSuccessor() bool { return l.successor != nil && l.successor.App != nil }

// takeSuccessor returns the loaded world, with the profile of the one that it follows, which is newer than the slot's.
func (l localFiles) takeSuccessor(former world) (next world) {
	next, *l.successor = *l.successor, world{}
	next.profile.Inherit(next.App, former.App)
	return next
}

// dropSuccessor is for a run that ends in the tick that loads a slot.
func (l localFiles) dropSuccessor() error {
	if !l.hasSuccessor() {
		return nil
	}
	defer func() { *l.successor = world{} }()
	return l.successor.Close()
}
