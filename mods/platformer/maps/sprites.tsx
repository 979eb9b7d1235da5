<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sprites" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="../art/sprites.png" width="128" height="64"/>
 <tile id="0" type="Fox">
  <properties>
   <property name="Transform.PosZ" type="float" value="0.004"/>
  </properties>
 </tile>
 <tile id="8" type="Beetle">
  <properties>
   <property name="Transform.PosZ" type="float" value="0.002"/>
  </properties>
 </tile>
 <tile id="11" type="Bat">
  <properties>
   <property name="Transform.PosZ" type="float" value="0.002"/>
  </properties>
 </tile>
 <tile id="16" type="Gem"/>
 <tile id="20" type="Mushroom"/>
 <tile id="22" type="Lantern"/>
 <tile id="25" type="Sign"/>
 <tile id="26" type="Den"/>
</tileset>
