" nestray's scenes and suites.
if exists('b:current_syntax')
  finish
endif

syntax keyword nestrayControl Define Instance Repeat If Else Let Param Include Edition as range
syntax keyword nestrayStep Keyframes LookAt Matrix Matrix4f Quaternion Rotate Scale Translate
syntax keyword nestrayStep UniformScale XRotate YRotate ZRotate x_rotate y_rotate z_rotate
syntax keyword nestrayBlock Background BezierCurve Bone Box BsplineCurve Camera Capsule Case
syntax keyword nestrayBlock Checkerboard Clip Cone Cylinder DirectionalLight Disk Grid Group Joint
syntax keyword nestrayBlock Lights Marble Material MaterialIndex Materials Model Node Noise
syntax keyword nestrayBlock OrthographicCamera PerspectiveCamera PhongMaterial Plane PointLight
syntax keyword nestrayBlock Reach RevSurface Scene Settings Skeleton Sphere SpotLight Torus Track
syntax keyword nestrayBlock Transform Triangle TriangleMesh Wood Component
syntax keyword nestrayField ambientLight ambient_light amplitude angle animation at attenuation axis
syntax keyword nestrayField base blend bounces bump camera caps castShadows center color controls
syntax keyword nestrayField cubeMap cube_map diffuse diffuseColor direction duration effector
syntax keyword nestrayField emissiveColor encoding exponent falloff file fov fps frames frequency
syntax keyword nestrayField from height index indexOfRefraction interpolation key limits
syntax keyword nestrayField linearInterpolation lookAt loop major material materialIndex materials
syntax keyword nestrayField max min minor mipmap normal numCells numLights numMaterials numObjects
syntax keyword nestrayField num_objects obj_file octaves offset options orientation pole position
syntax keyword nestrayField profile radius rasterizeSphere reference reflectiveColor refractionIndex
syntax keyword nestrayField rotation samples scene shadows shininess size slide smooth softness
syntax keyword nestrayField specular specularColor stray target textCoord0 textCoord1 textCoord2
syntax keyword nestrayField texture to tolerance top topRadius transparentColor type up vertex0
syntax keyword nestrayField vertex1 vertex2 width x_rotate y_rotate z_rotate
syntax keyword nestrayField alpha axes filter region sampling seed shadeBack specularFix
syntax keyword nestrayField transparentShadows view weight
syntax keyword nestrayConstant on off pi time
syntax match nestrayNumber /\%(\<\d\+\.\?\d*\|\.\d\+\)\%([eE][-+]\?\d\+\)\?/
syntax region nestrayString start=/"/ end=/"/ oneline
syntax match nestrayComment "\%(^\|[ \t{}]\)\@1<=\%(#\|//\).*" contains=@Spell
syntax region nestrayComment start="/\*" end="\*/" contains=@Spell

highlight default link nestrayControl Statement
highlight default link nestrayStep Special
highlight default link nestrayBlock Type
highlight default link nestrayField Identifier
highlight default link nestrayConstant Constant
highlight default link nestrayNumber Number
highlight default link nestrayString String
highlight default link nestrayComment Comment

let b:current_syntax = 'nestray'
