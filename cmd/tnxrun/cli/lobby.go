package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/menus"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/netplay/quicnet"
)

// A window can go from its offline game into a session, and back. The offline world waits behind the
// lobby until the session's first tick, so a join that fails costs the player nothing.

// openLobby makes one for a run in a window. A recording is of one offline run, and so has none.
func (r *runner) openLobby() {
	if r.display != nil && r.record == "" && r.replay == "" {
		r.lobby = &menus.Lobby{Port: fmt.Sprint(quicnet.DefaultPort), MaxPlayers: netplay.MaxPlayers, Addresses: localAddresses()}
	}
}

// localAddresses returns a few of those by which others may reach this machine.
func localAddresses() (list []string) {
	const most = 3
	addresses, _ := net.InterfaceAddrs() // They are only advice.
	for _, a := range addresses {
		if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() && len(list) < most {
			list = append(list, network.IP.String())
		}
	}
	return list
}

// offerLobby is for F10 in an exported game, unless the game has a use for that key.
func offerLobby(app *framework.App) {
	actions, _ := framework.PluginOf[*input.Plugin](app)
	screens, found := framework.PluginOf[*menus.Plugin](app)
	if found && !actions.IsBound(input.Button{Device: input.Keys, Name: "f10"}) {
		screens.OpenLobby()
	}
}

// withLobby holds an offline game while the lobby is open. When that is due, a new world
// first runs one tick, in which its client script may set a theme.
func (r *runner) withLobby(pace framework.Pace, current *world) framework.Pace {
	if r.lobby == nil {
		return pace
	}
	before := pace.BeforeTick
	r.lobbyDue = r.game != nil && r.game.Lobby && !r.limited
	pace.BeforeTick = func() (bool, error) {
		if r.lobbyDue && current.Tick() > 0 {
			r.lobbyDue = false
			current.menus.OpenLobby()
		}
		if !current.menus.LobbyIsOpen() {
			return before()
		}
		current.ui.Update()
		return false, r.display.Serve()
	}
	return pace
}

// playChoice plays the session that the player has chosen. Unless that ends the whole run, it
// leaves an offline world with the lobby open, to say what happened.
func (r *runner) playChoice(ctx context.Context, game localRun, offline world) (ended bool, err error) {
	s := r.newChosenSession(game.named(), offline)
	if err := offline.profile.Flush(); err != nil { // A host starts from the files.
		r.log.Warn().Msg(err.Error())
	}
	_, err = s.play(ctx)
	left, played := r.lobby.Leaving, s.backdrop.App == nil
	r.lobby.Choice, r.lobby.Leaving = nil, false
	if played && (ctx.Err() != nil || r.limited || s.current.Peer().Quitting() || !s.joining && err == nil && !left) {
		r.lastSession = s
		return true, err
	}
	_, closeErr := s.close()
	faults := diagnostics(errors.Join(err, closeErr))
	r.show(faults)
	r.lobby.Outcome = describeForPlayer(faults)
	r.display.Tell("")
	if !played {
		return ctx.Err() != nil, nil
	}
	if err == nil && !left {
		r.lobby.Outcome = "The game has ended."
	}
	next, err := r.newWorld(game.named())
	if err != nil {
		return true, err
	}
	r.lobbyDue = true
	return false, game.adopt(next)
}

func (r *runner) newChosenSession(mods []string, offline world) *sessionRun {
	choice, online := r.lobby.Choice, *r
	online.online, online.joining, online.players = true, choice.Join, choice.Players
	// A player has no use for the saves of a desync.
	online.address, online.network.Password, online.desyncDir = choice.Address, choice.Password, ""
	r.lobby.Status = "Joining " + choice.Address + "…"
	if choice.Join {
		online.load, online.loaded, online.set = "", nil, slices.Clone(r.set)
		online.yieldToHost()
	}
	return &sessionRun{runner: &online, mods: mods, backdrop: offline}
}

// describeForPlayer returns the first error, with its notes and its hint.
func describeForPlayer(faults diag.List) string {
	const mostNotes = 4
	for _, d := range faults {
		if d.Severity != diag.Error || d.Message == "" {
			continue
		}
		lines := slices.Concat([]string{d.Message}, d.Notes[:min(len(d.Notes), mostNotes)], []string{d.Hint})
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		for i, line := range lines {
			lines[i] = diag.Printable(capitalised(line)) + "."
		}
		return strings.Join(lines, "\n")
	}
	return ""
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// serve keeps the window going during a session, and ends that when the player leaves.
func (s *sessionRun) serve(leave func()) error {
	if s.lobby != nil && s.lobby.Leaving {
		leave()
	}
	switch {
	case s.backdrop.App != nil && (s.current.App == nil || s.current.Tick() <= 0):
		if s.current.App != nil {
			s.lobby.Status = s.describeSession() + "\nWaiting for the players…"
		}
		s.backdrop.ui.Update()
	case s.backdrop.App != nil:
		s.backdrop, s.lobby.Status = world{}, s.describeSession()
		s.display.show(s.current)
	case s.current.App == nil:
		return nil
	case s.current.Tick() == 0:
		s.display.Tell("Waiting for the players")
	}
	return s.display.Serve()
}

func (s *sessionRun) describeSession() string {
	if s.joining {
		return "You have joined " + s.address + "."
	}
	host, port, _ := net.SplitHostPort(s.listening) // It is a socket's.
	hosts := []string{host}
	if net.ParseIP(host).IsUnspecified() && len(s.lobby.Addresses) > 0 {
		hosts = slices.Clone(s.lobby.Addresses)
	}
	for i, name := range hosts {
		hosts[i] = net.JoinHostPort(name, port)
	}
	return "You are the host, at " + strings.Join(hosts, " or ") + "."
}
