package netplay

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

// identity returns what must be the same on every peer.
func (s *Session) identity() (wire.Hello, error) {
	h := wire.Hello{Protocol: wire.Protocol, Engine: s.config.Engine, Plugins: s.app.Plugins()}
	prints, err := s.app.Fingerprints()
	for _, p := range prints {
		h.Mods = append(h.Mods, wire.Mod(p))
	}
	return h, err
}

// differences says how a joiner's game is not the host's.
func differences(host, joiner *wire.Hello) (found []string) {
	add := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	if joiner.Protocol != host.Protocol {
		add("the host speaks protocol %d, and the joiner %d", host.Protocol, joiner.Protocol)
		return found
	}
	if joiner.Engine != host.Engine {
		add("the host's engine is version %.80q, and the joiner's %.80q", host.Engine, joiner.Engine)
	}
	compare := func(noun string, hosts, joiners []string) {
		before := len(found)
		for _, name := range hosts {
			if !slices.Contains(joiners, name) {
				add("the host has %s %.80s, and the joiner does not", noun, name)
			}
		}
		for _, name := range joiners {
			if !slices.Contains(hosts, name) {
				add("the joiner has %s %.80s, and the host does not", noun, name)
			}
		}
		if len(found) == before && !slices.Equal(hosts, joiners) {
			add("the %ss are in another order: the host's is %v", noun, hosts)
		}
	}
	compare("plugin", host.Plugins, joiner.Plugins)
	names := modNames(joiner.Mods)
	compare("mod", modNames(host.Mods), names)
	for _, m := range host.Mods {
		switch i := slices.Index(names, m.Name); {
		case i < 0:
		case joiner.Mods[i].Version != m.Version:
			add("mod %s is version %.80q on the host, and %.80q on the joiner", m.Name, m.Version, joiner.Mods[i].Version)
		case joiner.Mods[i].Hash != m.Hash:
			add("mod %s has the same version, and other definitions or scripts, or other maps or models", m.Name)
		}
	}
	const most = 10
	if len(found) > most {
		found = append(found[:most], fmt.Sprintf("and %d more", len(found)-most))
	}
	return found
}

func modNames(mods []wire.Mod) (names []string) {
	for _, m := range mods {
		names = append(names, m.Name)
	}
	return names
}
