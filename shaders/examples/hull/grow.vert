#version 330 core
// Grows a model's silhouette. Moving each vertex along its normal would tear the model open at every hard edge.
// So each instance is the whole model, pushed sideways in the view, and the instances stand in a ring.
in vec3 a_position;

uniform float thickness;
uniform int copies;
uniform mat4 u_modelMatrix, u_viewMatrix, u_projectionMatrix;

void main() {
    float angle = radians(360.0) * float(gl_InstanceID) / float(copies);
    vec4 in_view = u_viewMatrix * u_modelMatrix * vec4(a_position, 1.0);
    gl_Position = u_projectionMatrix * (in_view + thickness * vec4(cos(angle), sin(angle), 0.0, 0.0));
}
