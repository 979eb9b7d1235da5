package menus

import (
	"cmp"
	"math"
	"strings"

	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/plugins/ui"
)

// A Lobby passes between the screen and the runner, on the goroutine that ticks. The screen opens no
// socket, and a script cannot fill it in: only the player says where the game connects.
type Lobby struct {
	// Port is the usual one, and Addresses has this machine's, for a host to tell the others.
	Port      string
	Addresses []string
	// MaxPlayers bounds how many a host may wait for.
	MaxPlayers int

	// Choice is set by the screen. The runner starts that session, and sets it back to nil once that is over.
	Choice *Choice
	// Leaving is set by the screen, for the runner to end the session.
	Leaving bool
	// Status says how the session is going, and Outcome why the last one ended.
	Status, Outcome string
}

// A Choice is a session that the player has asked for.
type Choice struct {
	Join bool
	// Address is the host's, or what to listen on.
	Address, Password string
	// Players is how many a host waits for.
	Players int
}

// A lobbyForm is what the player has typed. It is a section of the preferences, and so has no password.
type lobbyForm struct {
	Address string  `json:"address"`
	Port    string  `json:"port"`
	Players float64 `json:"players"`
}

const lobbySection, lobbyWidth, maxTyped = "lobby", 24, 255

type lobbyPage uint8

const (
	firstPage lobbyPage = iota
	hostPage
	joinPage
)

type lobbyScreen struct {
	*Plugin
	page     lobbyPage
	form     lobbyForm
	password string
}

func newLobbyScreen(p *Plugin) *lobbyScreen {
	s := &lobbyScreen{Plugin: p, form: preferences.Get[lobbyForm](preferences.Of(p.app), lobbySection)}
	if l := p.Lobby; l != nil {
		s.form.Port = cmp.Or(s.form.Port, l.Port)
		s.form.Players = min(max(math.Round(cmp.Or(s.form.Players, 2)), 1), float64(l.MaxPlayers))
	}
	return s
}

func (s *lobbyScreen) update(u *ui.UI) (open bool) {
	switch {
	case s.Lobby == nil:
		open = u.Menu("Play online", place(u, lobbyWidth))
		u.Label("A game cannot be hosted, joined or left in this kind of run.")
		return !u.Button("Back") && open
	case s.app.Online():
		return s.inSession(u)
	case s.Lobby.Choice != nil:
		open = u.Menu("Please wait", place(u, lobbyWidth))
		u.Label(s.Lobby.Status)
		s.Lobby.Leaving = u.Button("Cancel") || !open || s.Lobby.Leaving
	case s.page == hostPage:
		s.host(u)
	case s.page == joinPage:
		s.join(u)
	default:
		return s.choose(u)
	}
	return true
}

func (s *lobbyScreen) choose(u *ui.UI) (open bool) {
	open = u.Menu("Play online", place(u, lobbyWidth))
	s.showOutcome(u)
	if u.Button("Host a game") {
		s.turnTo(hostPage)
	}
	if u.Button("Join a game") {
		s.turnTo(joinPage)
	}
	open = !u.Button("Play offline") && open
	if !open {
		s.Lobby.Outcome = ""
	}
	return open
}

func (s *lobbyScreen) host(u *ui.UI) {
	open := u.Menu("Host a game", place(u, lobbyWidth))
	u.Slider("Wait for players", &s.form.Players, ui.Range{Min: 1, Max: float64(s.Lobby.MaxPlayers), Step: 1})
	entered := u.Field("Port", &s.form.Port, maxTyped)
	entered = u.Password("Password", &s.password, maxTyped) || entered
	if len(s.Lobby.Addresses) > 0 {
		u.Label("On this network, others join at " + strings.Join(s.Lobby.Addresses, " or ") + ". From the internet, your router must forward the UDP port.")
	}
	address := strings.TrimSpace(s.form.Port)
	if address != "" && strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	s.finishPage(u, "Host", open, entered, Choice{Address: address, Players: int(s.form.Players)})
}

func (s *lobbyScreen) join(u *ui.UI) {
	open := u.Menu("Join a game", place(u, lobbyWidth))
	entered := u.Field("Address", &s.form.Address, maxTyped)
	entered = u.Password("Password", &s.password, maxTyped) || entered
	s.finishPage(u, "Join", open, entered, Choice{Join: true, Address: strings.TrimSpace(s.form.Address)})
}

func (s *lobbyScreen) finishPage(u *ui.UI, verb string, open, entered bool, choice Choice) {
	s.showOutcome(u)
	u.Row(2)
	u.Disabled = choice.Address == ""
	if (u.Button(verb) || entered) && !u.Disabled {
		choice.Password = s.password
		s.Lobby.Choice, s.Lobby.Outcome = &choice, ""
		_ = preferences.Set(preferences.Of(s.app), lobbySection, s.form) // It is small, and only text and a number.
	}
	u.Disabled = false
	if u.Button("Back") || !open {
		s.turnTo(firstPage)
	}
}

func (s *lobbyScreen) turnTo(page lobbyPage) { s.page, s.Lobby.Outcome = page, "" }

func (s *lobbyScreen) showOutcome(u *ui.UI) {
	if s.Lobby.Outcome != "" {
		u.Label(s.Lobby.Outcome)
	}
}

func (s *lobbyScreen) inSession(u *ui.UI) (open bool) {
	open = u.Menu("Online", place(u, lobbyWidth))
	u.Label(s.Lobby.Status)
	u.Row(2)
	open = !u.Button("Back") && open
	s.Lobby.Leaving = u.Button("Leave") || s.Lobby.Leaving
	return open
}
