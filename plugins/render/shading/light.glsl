// Code generated from light.go by build/glsl. DO NOT EDIT.

struct Light {
	vec3 Sun;
	vec3 SunColor;
	vec3 Ambient;
	vec3 Sky;
	int Cascades;
	vec3 SunRight;
	vec3 SunUp;
	vec3 Centres[3];
	float Radii[3];
	float Reach;
	float MapSize;
	bool HasLamps;
	vec3 Eye;
	vec3 Ahead;
	vec3 FogColor;
	float FogStart;
	float FogEnd;
};
uniform Light u;

vec3 Daylight(vec3 normal, float sunlit);
vec3 Shade(vec3 point, vec3 normal, float x, float y);
vec3 Fogged(vec3 color, float alpha, vec3 point);
float ease(float along);
vec3 alongSun(vec3 v);
float inSun(vec3 point, vec3 normal);
float inSunOf(int cascade, vec3 point, vec3 facing);
vec3 lamplight(vec3 point, vec3 normal, float x, float y);

vec3 Daylight(vec3 normal, float sunlit) {
	return min(((u.Ambient + u.Sky * (normal.y)) + u.SunColor * (max(dot(normal, u.Sun), 0.0) * sunlit)), vec3(1.0));
}

vec3 Shade(vec3 point, vec3 normal, float x, float y) {
	vec3 light = Daylight(normal, inSun(point, normal));
	if (!u.HasLamps) {
		return light;
	}
	vec3 sum = ((light * light) + lamplight(point, normal, x, y));
	return vec3(sqrt(sum.x), sqrt(sum.y), sqrt(sum.z));
}

vec3 Fogged(vec3 color, float alpha, vec3 point) {
	if (u.FogEnd <= 0.0) {
		return color;
	}
	float away = length((point - u.Eye));
	if (dot(u.Ahead, u.Ahead) > 0.0) {
		away = dot((point - u.Eye), u.Ahead);
	}
	float fog = ease((away - u.FogStart) / max(u.FogEnd - u.FogStart, 1e-06));
	return ((color * (1.0 - fog)) + u.FogColor * (alpha * fog));
}

float ease(float along) {
	float t = min(max(along, 0.0), 1.0);
	return t * t * (3.0 - 2.0 * t);
}

vec3 alongSun(vec3 v) {
	return vec3(dot(v, u.SunRight), dot(v, u.SunUp), dot(v, u.Sun));
}

float inSun(vec3 point, vec3 normal) {
	vec3 at = alongSun(point);
	vec3 facing = alongSun(normal);
	float sum = 0.0;
	float left = 1.0;
	for (int i = 0; i < u.Cascades && left > 0.0 && facing.z > 0.0; i++) {
		vec3 from = (at - u.Centres[i]);
		float margin = 1.0 - max(max(abs(from.x), abs(from.y)), abs(from.z)) / u.Radii[i] - 12.0 / u.MapSize;
		float weight = left * ease(margin / 0.15);
		if (weight > 0.0) {
			sum += weight * inSunOf(i, from, facing);
			left -= weight;
		}
	}
	return sum + left;
}

float inSunOf(int cascade, vec3 point, vec3 facing) {
	float side = 2.0 * u.Radii[cascade];
	float texel = side / u.MapSize;
	vec3 lifted = (point + facing * (texel * (0.3 + 1.5 * sqrt(max(1.0 - facing.z * facing.z, 0.0)))));
	vec3 slope = (facing * (-1.0 / max(facing.z, 0.25)));
	float sum = 0.0;
	for (int row = 0; row < 4; row++) {
		for (int column = 0; column < 4; column++) {
			vec3 aside = (vec3(float(column) - 1.5, float(row) - 1.5, 0.0) * (1.5 * texel));
			vec3 tap = (lifted + aside);
			float depth = (u.Reach - tap.z - max(dot(aside, slope), 0.0) - texel / 2.0) / (u.Reach + u.Radii[cascade]);
			sum += shadowAt(cascade, 0.5 + tap.x / side, 0.5 - tap.y / side, depth);
		}
	}
	return ease(sum / 16.0);
}

vec3 lamplight(vec3 point, vec3 normal, float x, float y) {
	vec3 list = lampVector(min(int(y * 18.0), 17) * 32 + min(int(x * 32.0), 31));
	vec3 sum = vec3(0.0);
	for (int i = int(list.x); i < int(list.y); i += 2) {
		vec3 to = (lampVector(i) - point);
		float far = dot(to, to) / (lampNumber(i) * lampNumber(i));
		if (far < 1.0) {
			float fade = (1.0 - far) * (1.0 - far);
			sum = (sum + lampVector(i + 1) * (max(dot(normal, (to / max(length(to), 1e-30))), 0.0) * 2.0 * fade * fade / (1.0 + 4.0 * far)));
		}
	}
	return sum;
}
