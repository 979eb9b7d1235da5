package schema

// Engine holds the [engine] settings. Fields are tagged with their TOML keys.
type Engine struct {
	TickRate        int  `json:"tick_rate"`
	PhysicsInterval int  `json:"physics_interval"`
	Rollback        bool `json:"rollback"`
	// TemporalFrames is at least 8.
	TemporalFrames int `json:"temporal_frames"`
	// Numeric is "float" or "fixed".
	Numeric string `json:"numeric"`
	// Gravity is an acceleration along X, Y and Z.
	Gravity [3]float64 `json:"gravity"`
	// Solver is "soft" or "classic", or is empty if no mod has chosen.
	Solver string `json:"solver,omitempty"`
	// SmoothRate is how fast the smooth system closes its gap, per second.
	SmoothRate float64 `json:"smooth_rate"`

	MaxRenderableEntities int `json:"max_renderable_entities"`
	MaxCachedEntities     int `json:"max_cached_entities"`
	// The budgets are 0 when unset.
	MaxRenderEntities int `json:"max_render_entities"`
	MaxDualEntities   int `json:"max_dual_entities"`
	MaxPhysEntities   int `json:"max_phys_entities"`

	// Workers is 0 for one per core.
	Workers int `json:"workers"`
	// SIMD is "auto" or "off".
	SIMD string `json:"simd"`
	// Width is WidthAuto or WidthScalar.
	Width Width `json:"width"`
}
