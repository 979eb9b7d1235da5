package inspector

import (
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay"
)

// network returns a section on the game's session, if it is in one.
func (in *Inspector) network() []Section {
	plugin, ok := framework.PluginOf[*netplay.Plugin](in.app)
	if !ok {
		return nil
	}
	s, ok := plugin.Stats()
	if !ok {
		return nil
	}
	title := "Network, with no seat"
	if s.Player != 0 {
		title = fmt.Sprint("Network, as player ", s.Player)
	}
	return []Section{{title, []Row{
		{Name: "round trip", Value: fmt.Sprintf("%d ms", s.RoundTrip.Milliseconds())},
		{Name: "loss", Value: fmt.Sprintf("%.1f%%", 100*s.Loss), Share: s.Loss},
		{Name: "rollbacks", Value: fmt.Sprintf("%d, of %d ticks", s.Rollbacks, s.RedoneTicks)},
		{Name: "stalls", Value: strconv.Itoa(s.Stalls)},
		{Name: "predicted ticks", Value: strconv.Itoa(int(in.app.Tick() - s.Confirmed))},
		{Name: "input delay", Value: fmt.Sprintf("%d ticks", s.InputDelay)},
	}}}
}
