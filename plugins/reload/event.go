package reload

import "github.com/tnxrun/tnx/framework"

// An Event is something that the person editing should be told.
type Event struct {
	Kind Kind
	// App is the session's App after the event, or nil if the mods have never loaded.
	App *framework.App
	// Err is nil where there is a new App. It may be a diag.List.
	Err error
}

// A Kind says what an Event is.
type Kind int

// The kinds of Event. After Loaded, Reloaded and Replaced there is a new App, which has not
// been started. The one before it is closed when Config.Report returns.
const (
	// Loaded is a world that starts afresh.
	Loaded Kind = iota
	// Reloaded is the same world under new code.
	Reloaded
	// Refused is an edit that does not load. The session goes on as it was.
	Refused
	// Halted means that no tick runs until an edit loads: a tick has failed, or there is
	// no world yet.
	Halted
	// Warned is a fault that stops nothing, such as a folder that cannot be watched.
	Warned
	// Replaced is the world that was given to Session.Replace.
	Replaced
)
