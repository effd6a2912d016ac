title: Heightfield and cones
notes: >-
  The hillside is a grid of heights. A cone's centre of mass is a quarter of the way up, so on a slope
  it topples if tan θ > 4 r / h: the tall one falls and the stout one stands. On the flat, a cone rolls
  in a circle about its point.
camera: {position: [2, 6, 14], target: [-1, 0.6, 0]}
parameters:
  slope: {value: 0.4, min: 0.35, max: 0.5}   # tan θ
templates:
  upright: &upright {shape: cone, length: 1.2, rotation: [0, 0, =-deg(atan(slope))], friction: 1}
bodies:
  - {name: ground, shape: plane}
  - name: hill
    shape: heightfield
    position: [-3, 0.01, 0]
    size: [10, =2 * slope, 10]
    friction: 1
    heights: [[0, 0, 0, 0, 0, 0],
              [0, 3, 2, 1, 0, 0],
              [0, 3, 2, 1, 0, 0],
              [0, 3, 2, 1, 0, 0],
              [0, 3, 2, 1, 0, 0],
              [0, 0, 0, 0, 0, 0]]
  - {name: ball, shape: sphere, radius: 0.3, color: red,
     position: [=-5.5 + 0.3 * sin(atan(slope)), =0.01 + 5.5 * slope + 0.3 * cos(atan(slope)), -2]}
  - {<<: *upright, name: stout, radius: 0.4, color: orange,
     position: [=-4 + 0.6 * sin(atan(slope)), =0.01 + 4 * slope + 0.6 * cos(atan(slope)), 0]}
  - {<<: *upright, name: tall, radius: 0.09, color: teal, rolling_friction: 0.05,
     position: [=-4 + 0.6 * sin(atan(slope)), =0.01 + 4 * slope + 0.6 * cos(atan(slope)), 2]}
  # It lies on its side with its point at x = 4, and turns about the line along which it touches.
  - {name: roller, shape: cone, radius: 0.6, length: 1.6, color: gold, position: [4.749, 0.281, 2],
     rotation: [0, 0, 110.556], angular_velocity: [3, 0, 0], velocity: [0, 0, 1.264]}
expect:
  - {label: the ball rolls down the slope, formula: 5/7 g sin θ, body: ball, measure: rate, from: 0.1, at: 1,
     speed: =-5 / 7 * gravity.y * sin(atan(slope))}
  - {label: the stout cone stands, formula: θ, body: stout, at: 3, tilt: =deg(atan(slope)),
     valid_if: =slope < 4 * stout.radius / stout.length, otherwise: it topples}
  - {label: the tall cone topples, body: tall, measure: max, at: 3, tilt: {at_least: 70},
     valid_if: =slope > 4 * tall.radius / tall.length, otherwise: it stands}
  - {label: the lying cone circles its point, formula: d sin (ω t tan α), body: roller, measure: change, at: 1,
     z: =0.749 * sin(roller.angular_velocity.x * roller.radius / roller.length)}
