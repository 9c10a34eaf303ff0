" nestray's scenes and suites.
if exists('b:current_syntax')
  finish
endif

" tools/editors/update writes these four lists.
syntax keyword nestrayControl Assert Define Edition Else Function If Include Instance Let Param Print Repeat Replace as in range
syntax keyword nestrayStep Attach Keyframes LookAt Matrix Matrix4f Quaternion Rotate Scale Translate UniformScale XRotate YRotate ZRotate x_rotate y_rotate z_rotate
syntax keyword nestrayBlock AreaLight Background BezierCurve Bone Box BsplineCurve Camera Capsule Case Checkerboard Children Clip Component Cone Cylinder Difference DirectionalLight Disk Extrude Grid Group Intersection Joint Lights Marble Material MaterialIndex Materials Mesh Model Node Noise OrthographicCamera Part PerspectiveCamera PhongMaterial PhysicalMaterial Plane PointLight Polyline Reach Rectangle RevSurface Scene Settings Skeleton Sphere SpotLight Suite Text Torus Track Transform Triangle TriangleMesh Union Wood
syntax keyword nestrayField absorptionColor absorptionDistance align alpha ambientLight ambient_light amplitude angle animation aperture at attenuation axes axis base blend bounces bump camera caps castShadows center clearcoat clearcoatRoughness color controls cubeMap cube_map denoise depth diffuse diffuseColor direction duration edition effector emissiveColor encoding exponent exposure faces falloff file filter focus font fov fps frames frequency from height hide hole horizon index indexOfRefraction integrator interpolation key limits linearInterpolation lookAt loop major map material materialIndex materials max metallic min minor mipmap normal normalTexture numCells numLights numMaterials numObjects num_objects obj_file octaves offset only options orientation outline points pole position profile radius rasterizeSphere reference reflectiveColor refractionIndex region rotation roughness roughnessTexture round samples sampling scene seed shadeBack shadows shininess shutter size slide smooth softness specular specularColor specularFix spread statistical stray strength target text textCoord0 textCoord1 textCoord2 texture thin to tolerance tonemap top topRadius translucency transmission transparentColor transparentShadows type up vertex0 vertex1 vertex2 view weight width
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
